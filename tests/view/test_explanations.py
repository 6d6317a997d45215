import re

from hypothesis import given, settings

from predecon.analysis.reachability import find_reaching_clusters
from predecon.core.parameters import parse_number
from predecon.view.documents.html import render_html
from predecon.view.explanations.diagnostics import describe_notices
from predecon.view.explanations.differences import describe_differences
from predecon.view.explanations.faq import ANSWERS
from predecon.view.explanations.narration import Narration
from predecon.view.explanations.point import explain_point
from predecon.view.explanations.reachability import describe_relation, find_blocked_path
from predecon.view.explanations.worksheet import build_distance_matrix, build_worksheet, build_worksheet_table
from predecon.view.figures.colors import ClusterColorAssigner
from predecon.view.lessons.components import build_component_slides
from predecon.view.lessons.red_point import build_red_point_lesson
from predecon.view.payloads.codec import encode_payload
from predecon.view.payloads.inquiries import build_relation_pane
from predecon.view.payloads.trace import build_trace
from tests.support.cases import (
    RED_POINTS,
    compare_points,
    compare_preset,
    extract_text,
    generate_tie_cases,
    render_text,
)


def test_red_point_explanation_has_full_calculation():
    text = render_text(explain_point(compare_preset("red-point"), 5))
    for part in (
        "DBSCAN: core. 3 neighbors ≥ minpts = 3.",
        "PreDeCon: border. 2 weighted neighbors < minpts = 3.",
        "Core point p5 brings it into cluster 0.",
        "(1² + 0² + 1²) / 3 = 2/3 ≈ 0.667 > δ = 0.25",
        "p7 √(1·1² + 100·0²) = 1 √(100·1² + 1·0²) = 10 10 > ε: out",
    ):
        assert part in text


def test_long_neighbor_table_is_truncated_with_note():
    assert "6 nearest and the 6 farthest of 300" in render_text(explain_point(compare_preset("moons", eps=100), 0))


def test_worksheet_row_of_p7():
    row = build_worksheet_table(compare_preset("red-point")).rows[6]
    assert row[2:9] == ["p6, p7, p8, p10", "4", "1/4 = 0.25", "1/2 = 0.5", "(100, 1)", "p7, p8, p10", "3"]


def test_differences_state_causes():
    text = render_text(describe_differences(compare_preset("red-point")))
    assert "cluster 0 splits into 0 and 1. DBSCAN steps from p6 to p7." in text
    assert "p6 core border p7 is out: p7 has weights (100, 1) and sees p6 at 10 > ε = 1." in text
    assert "for PreDeCon. 1 is a perfect match" in render_text(describe_differences(compare_preset("crossing-lines")))


def test_names_are_escaped_in_html():
    comparison = compare_points(RED_POINTS[:3], ["<img src=x>", "a&b", '"'], minpts=2)
    html = render_html([*explain_point(comparison, 0), *build_worksheet(comparison), *describe_notices(comparison)])
    assert "<img" not in html
    assert "<img src=x>" in extract_text(html)


@settings(max_examples=60)
@given(generate_tie_cases(dimensions=(2, 2, 3, 5)))
def test_printed_comparisons_hold_in_every_explanation(case):
    comparison = compare_points(case[0], **case[1])
    last = len(case[0]) - 1
    colorings = ClusterColorAssigner().assign_colors(comparison)
    blocks = [
        *explain_point(comparison, 0),
        *explain_point(comparison, last),
        *describe_differences(comparison),
        *describe_notices(comparison),
    ]
    for algorithm, run in comparison.run_by_algorithm.items():
        blocks += [describe_relation(comparison, run, 0, last), describe_relation(comparison, run, last, 0)]
        assert encode_payload(build_component_slides(comparison, run, colorings[algorithm], with_boundaries=True))
    assert encode_payload([build_trace(comparison, colorings), build_relation_pane(comparison, colorings, {})])
    for value, sign, threshold in re.findall(r"([\d.e+-]+) ([≤>]) [εδ] = ([\d.e+-]*\d)", render_text(blocks)):
        assert (parse_number(value) <= parse_number(threshold)) == (sign == "≤"), (value, sign, threshold)


def test_every_faq_entry_is_shown_somewhere():
    lesson = encode_payload(build_red_point_lesson()).decode("latin-1").encode().decode("unicode_escape")
    text = lesson + render_text(describe_notices(compare_preset("shared-border")))
    assert [question for question, _ in ANSWERS.values() if question.replace("'", "&#39;") not in text] == []


def test_distance_matrix_marks_rounded_numbers():
    matrix = build_distance_matrix(compare_points([[0, 0], [114.7, 0], [0, 10.25]]), weighted=False)
    assert (matrix.rows[0][2:], matrix.rows[1][3]) == (["114.7", "10.25"], "≈115")


def test_cluster_table_gives_extent_instead_of_guessed_shape():
    text = render_text(describe_differences(compare_preset("red-point", kappa=1, delta=1)))
    assert "0 12 both axes 6 × 5" in text
    assert "blob" not in text


def test_role_explanation_names_every_rejected_neighbor():
    text = render_text(describe_differences(compare_preset("pencil")))
    assert re.search(r"D core noise C is out: .* E is out: .* That leaves 1 weighted neighbor", text)


def test_other_metric_offers_a_change_that_shows_both_algorithms():
    *_, paragraph = describe_differences(compare_preset("red-point", metric="manhattan"))
    assert len(compare_preset("red-point", **{"metric": "manhattan"} | paragraph.button.settings).runs) == 2


def test_class_lost_to_noise_lowers_the_score():
    assert "≈0.86 for DBSCAN" in render_text(describe_differences(compare_preset("uneven-density")))


def test_blocked_path_ends_where_it_leaves_the_cluster():
    comparison = compare_preset("crossing-lines")
    run = comparison.predecon
    *_, last_inside, first_outside = find_blocked_path(comparison, run, 0, 199)
    assert run.labels[0] in find_reaching_clusters(run, last_inside)
    assert run.labels[0] not in find_reaching_clusters(run, first_outside)


def test_relation_distinguishes_points_of_one_name():
    comparison = compare_points([[0, 0], [1, 0], [9, 9]], ["A", "B", "A"], minpts=2)
    pane = build_relation_pane(
        comparison, ClusterColorAssigner().assign_colors(comparison), {"first": "B", "second": "A #2"}
    )
    assert "A #2 is not density-reachable from B" in extract_text(pane.parts[1].html)


def test_point_barred_by_lambda_is_not_called_reachable():
    comparison = compare_preset("line-and-blob")
    sentence = Narration(comparison, comparison.predecon).describe_phase("expand").sentence
    assert sentence.templates[sentence.choices[60]] == "{p} is marked as noise. λ keeps it out of every cluster."
