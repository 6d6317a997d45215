"""The guided lesson."""

from predecon.ui.widgets import mount_component

mount_component("lesson", "lesson")
