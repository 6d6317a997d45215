"""What surrounds every page: its title, the styles, and the shell that shows messages and progress."""

import re

import streamlit as st

from predecon.ui.widgets import mount_component
from predecon.view.exports.assets import PAGE_STYLES, read_styles

_STYLES = read_styles(*PAGE_STYLES, "streamlit")
_STYLE_ELEMENT = "<style>" + re.sub(r"\s+", " ", _STYLES) + "</style>"
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="5" cy="16" r="4" fill="#0072b2"/>'
    '<circle cx="15" cy="16" r="5" fill="#d6212b"/><path d="M27 6v0M27 16v0M27 26v0" stroke="#d98c00" '
    'stroke-width="8" stroke-linecap="round"/></svg>'
)


def show_page_frame(title: str) -> None:
    st.set_page_config(f"{title} · PreDeCon Lab", _ICON, layout="wide")
    st.html(_STYLE_ELEMENT)
    mount_component("shell")
