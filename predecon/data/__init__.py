"""Points from files, presets and links."""
