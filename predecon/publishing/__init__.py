"""The static site: the frontend, recorded scenes, and the engine for a web worker."""
