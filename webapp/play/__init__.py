"""A round as its players and its host see it, whatever its rules."""
