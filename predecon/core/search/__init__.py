"""The neighbor search. All tuning for speed is here; students can skip it."""
