"""The two algorithms. Start with loop.py and definitions.py."""
