"""The lesson on more than two attributes."""

from predecon.ui.widgets import mount_component

mount_component("lesson", "subspace_lesson")
