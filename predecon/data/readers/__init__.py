"""Reading points from files and pasted text. Start with table.py."""
