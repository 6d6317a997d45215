"""The stored formats: links and scene files."""
