"""Results derived from runs."""
