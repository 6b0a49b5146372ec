"""The model. Nothing here does I/O: the time and the randomness come in as arguments."""
