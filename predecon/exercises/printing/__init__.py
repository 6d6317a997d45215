"""Sheets and solutions to print, as HTML and as LaTeX."""
