"""What the frontend draws: points, styles, colors, overlays and charts."""
