"""PreDeCon Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from predecon.ui.frame import show_page_frame
from predecon.ui.server import ROUTES, manage_lifespan


def main() -> None:
    pages = [
        st.Page("pages/compare.py", title="Compare", default=True),
        st.Page("pages/red_point.py", title="The red point", url_path="red-point"),
        st.Page("pages/subspaces.py", title="Why subspaces?", url_path="subspaces"),
        st.Page("pages/explore.py", title="Explore", url_path="explore"),
        st.Page("pages/exercises.py", title="Exercises", url_path="exercises"),
        st.Page("pages/how_it_works.py", title="How it works", url_path="how-it-works"),
    ]
    page = st.navigation(pages, position="top")
    show_page_frame(page.title)
    page.run()


app = st.App(main, routes=ROUTES, lifespan=manage_lifespan)
