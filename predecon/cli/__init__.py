"""The `predecon` command. parser.py reads the arguments, and each other module runs one kind of command."""

from predecon.cli.parser import main

__all__ = ["main"]
