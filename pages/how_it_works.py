"""The definitions, the second view, the source and the limits."""

from functools import partial

from predecon.ui.how_it_works import show_definitions, show_source
from predecon.ui.widgets import mount_component, show_tabs

show_tabs(
    "how-it-works",
    {
        "Definitions": show_definitions,
        "The second view": partial(mount_component, "components"),
        "The source": show_source,
        "The limits": partial(mount_component, "limitations"),
    },
)
