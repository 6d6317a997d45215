"""Sentences and tables that explain a comparison."""
