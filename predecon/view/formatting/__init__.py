"""Numbers, formulas and names as text."""
