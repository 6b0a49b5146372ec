"""Playing alone: against the clock, against the computer, or on the day's board."""
