"""How long a search takes: the stopwatch, the race, and the lab's experiments."""
