"""Runs the JavaScript unit tests."""
