"""Sweep, map and choose the parameters for the current points."""

from predecon.ui.widgets import mount_component

mount_component("explore")
