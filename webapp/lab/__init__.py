"""A puzzle to study, with no round to play."""
