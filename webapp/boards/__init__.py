"""From options and word lists to puzzles."""
