"""Step through DBSCAN and PreDeCon side by side."""

from predecon.ui.widgets import mount_component

mount_component("compare")
