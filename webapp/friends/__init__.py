"""Playing friends: at once in a room with no host, or later by a challenge."""
