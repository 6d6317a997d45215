"""Explanations as blocks of text, and their HTML and LaTeX writers."""
