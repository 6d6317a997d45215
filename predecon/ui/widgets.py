"""Mounting the frontend's components, and writing documents into the page."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal

import streamlit as st

from predecon.view.documents.blocks import Block
from predecon.view.documents.html import render_html
from predecon.view.exports.assets import hash_scripts, list_scripts

type ComponentName = Literal[
    "compare", "lesson", "explore", "exercises", "definition", "components", "limitations", "shell"
]

_LOADER = list_scripts()["hosts/streamlit-loader.js"].read_text("utf-8").replace("SCRIPTS_HASH", hash_scripts())


def mount_component(name: ComponentName, argument: str = "") -> None:
    """Mount a component of frontend/hosts/streamlit.js. It talks to the workspace over the WebSocket."""
    component = st.components.v2.component("lab", js=_LOADER, isolate_styles=False)
    result = component(
        key=f"{name}{argument}", data={"name": name, "argument": argument}, on_open_compare_change=lambda: None
    )
    if result.get("open_compare"):
        st.switch_page("pages/compare.py")


def show_blocks(blocks: Iterable[Block]) -> None:
    """Unlike Streamlit's own text elements, this interprets no Markdown."""
    st.html(str(render_html(blocks)))


def show_tabs(key: str, tabs: Mapping[str, Callable[[], None]]) -> None:
    """Only the open tab is rendered."""
    for tab, render in zip(st.tabs(list(tabs), key=key, on_change="rerun"), tabs.values(), strict=True):
        if tab.open:
            with tab:
                render()
