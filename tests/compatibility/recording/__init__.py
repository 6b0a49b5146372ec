"""The school that record.py freezes. Each module plays one part of it, and notes what is shown."""
