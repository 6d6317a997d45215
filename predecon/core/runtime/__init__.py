"""Compilation, threads and progress reports."""
