"""Choosing parameters: useful ranges, sweeps, suggestions and verified advice."""
