import pytest
from axe_playwright_python.sync_playwright import Axe

# For each page: its tabs, with a text that shows that the tab is complete.
TABS = {
    "/": {"Worksheet": "Distance matrix", "Relation": "density-reachable", "Points": "Add row"},
    "/?dataset=iris": {
        "Subspaces": "Each line is a point",
        "True classes": "where most of a class",
        "Points": "Add row",
    },
    "/red-point": {},
    "/subspaces": {},
    "/explore": {
        "Map": "The ring is",
        "Choosing ε": "knee:",
        "Choosing δ": "prefers y (",
        "Suggest parameters": "Use for PreDeCon",
    },
    "/exercises": {},
    "/how-it-works": {
        "The second view": "A point's density",
        "The source": "def is_core(",
        "The limits": "Turn the lines",
    },
}


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 390)])
@pytest.mark.parametrize("path", TABS)
def test_axe_finds_nothing_and_nothing_overflows(visit, path, scheme, width):
    lab = visit(path, color_scheme=scheme, width=width, reduced_motion="reduce")
    if path == "/":
        lab.click("Why?")
        lab.expect_text("p6 at (6, 5)")
    findings = set()
    for tab in [None, *TABS[path]]:
        if tab:
            lab.open_tab(tab)
            lab.expect_text(TABS[path][tab])
        lab.page.wait_for_selector("[data-test-script-state=notRunning]")
        lab.page.wait_for_function("!document.getAnimations().length")
        violations = Axe().run(lab.page).response["violations"]
        findings |= {(tab, rule["id"], node["html"][:150]) for rule in violations for node in rule["nodes"][:3]}
        assert lab.page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth")
    assert not findings, "\n".join(map(str, sorted(findings, key=str)))
