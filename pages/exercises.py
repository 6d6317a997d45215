"""Predict, then check."""

from predecon.ui.widgets import mount_component

mount_component("exercises")
