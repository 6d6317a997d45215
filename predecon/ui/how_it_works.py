"""The tabs of How it works that Streamlit typesets: formulas and source code."""

import ast
import inspect
from types import ModuleType

import streamlit as st

from predecon.core import definitions, loop
from predecon.core.parameters import ALGORITHMS
from predecon.ui.widgets import mount_component, show_blocks
from predecon.view.documents.blocks import Heading, Paragraph
from predecon.view.explanations.faq import build_faq_blocks
from predecon.view.explanations.pseudocode import list_pseudocode
from predecon.view.lessons.definitions import DEFINITIONS, SOURCES


def show_definitions() -> None:
    with st.container(width=1200):
        for algorithm, source in SOURCES.items():
            st.header(ALGORITHMS[algorithm], anchor=False)
            show_blocks([Paragraph(source, "Source:")])
            for name, definition in DEFINITIONS.items():
                if definition.algorithm != algorithm:
                    continue
                text_column, figure_column = st.columns(2, gap="large", vertical_alignment="center")
                with text_column:
                    show_blocks([Heading(definition.title), Paragraph(definition.text)])
                    st.latex(definition.formula, width="content")
                    show_blocks(build_faq_blocks(*definition.topics))
                with figure_column:
                    mount_component("definition", name)


def _read_functions(module: ModuleType) -> str:
    """Return the module's source from its first function on."""
    source = inspect.getsource(module)
    first = next(node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
    return "\n".join(source.splitlines()[first.lineno - 1 - len(first.decorator_list) :])


def show_source() -> None:
    text = (
        "This is the code that runs, read from the package. One loop serves both algorithms: "
        "DBSCAN skips the lines about weights."
    )
    show_blocks([Paragraph(text)])
    pseudocode_column, source_column = st.columns([2, 3])
    with pseudocode_column:
        show_blocks([Heading("Pseudo-code")])
        st.code("\n".join(line.text for line in list_pseudocode(weighted=True)), None, wrap_lines=True)
    with source_column:
        for module in loop, definitions:
            show_blocks([Heading(f"{module.__name__.replace('.', '/')}.py")])
            st.code(_read_functions(module), wrap_lines=True)
