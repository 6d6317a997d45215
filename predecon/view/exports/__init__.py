"""A scene as files."""
