"""Exercises: questions on a small scene, their answers, and sheets to print."""
