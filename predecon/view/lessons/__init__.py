"""The red-point lesson, and the parts of How it works."""
