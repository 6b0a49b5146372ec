"""How long each dictionary structure takes to solve a puzzle."""
