"""What the frontend receives, and the codec that carries it."""
