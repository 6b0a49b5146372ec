"""Word sets that a teacher keeps, edits and shares."""
