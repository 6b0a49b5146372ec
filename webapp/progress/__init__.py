"""What a class has learnt over the weeks, in lessons and at home."""
