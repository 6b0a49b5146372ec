"""The rounds that a browser has played."""
