"""The front page, from which every kind of game starts."""
