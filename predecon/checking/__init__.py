"""Checking a student's implementation, or one of its results."""
