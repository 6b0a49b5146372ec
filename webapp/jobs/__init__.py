"""Slow work, done in processes of its own so that no web worker ever waits for it."""
