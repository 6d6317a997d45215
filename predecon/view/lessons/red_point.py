"""The red-point lesson. The words are fixed, and every number comes from the engine."""

from functools import cache

import numpy as np

from predecon.analysis.comparison import Comparison
from predecon.analysis.reachability import find_chain
from predecon.analysis.tuning.sweep import find_critical_values
from predecon.core.parameters import PARAMETERS, parse_number
from predecon.core.run import ROLES
from predecon.data.dataset import DEFAULT_PLANE
from predecon.data.presets import DEFAULT_PRESET_ID, load_presets
from predecon.view.documents.blocks import Paragraph
from predecon.view.explanations.faq import build_faq_blocks
from predecon.view.explanations.outcome import describe_new_preferences, describe_outcome
from predecon.view.explanations.point import build_weighted_table, explain_variances
from predecon.view.figures.colors import ClusterColorAssigner
from predecon.view.figures.overlays import build_chain, build_neighborhood_overlays, build_overlay, build_pair_overlays
from predecon.view.figures.panels import (
    build_geometry,
    build_plain_panel,
    build_points_payload,
    encode_plane_preferences,
)
from predecon.view.figures.styles import encode_core_only
from predecon.view.formatting.formulas import format_directed_distances, format_minpts_test, format_variance_sum
from predecon.view.formatting.numbers import format_count, format_critical_value
from predecon.view.formatting.phrases import (
    SceneFormatter,
    format_list,
    format_parameter,
)
from predecon.view.payloads.panes import Dial, DialStop, Prediction, Slide, SlidesPayload, build_slide_content

_P1, _P3, _P5, _P6, _P7, _P9, _P11 = 0, 2, 4, 5, 6, 8, 10
_AROUND_P3 = [0.6, 5.4, 3.3, 6.5]
_AROUND_P6 = [4.2, 8.8, 3.4, 6.6]


class _RedPointLesson:
    def __init__(self) -> None:
        scene = load_presets()[DEFAULT_PRESET_ID].scene
        self.comparison = Comparison(scene.dataset, scene.settings)
        self.dbscan, self.predecon = self.comparison.runs
        self.formatter = SceneFormatter(self.comparison)
        self.color_assigner = ClusterColorAssigner()
        colorings = self.color_assigner.assign_colors(self.comparison)
        self.dbscan_result = colorings["dbscan"].encode_result(self.dbscan)
        self.predecon_result = colorings["predecon"].encode_result(self.predecon)

    def _name_neighbors(self, point: int, weighted: bool = False) -> str:
        return self.formatter.format_names(self.predecon.evidence.list_neighbors(point, weighted=weighted))

    def _name_preference(self, point: int) -> str:
        return self.formatter.format_preference(self.predecon.preferred[point])

    def build_introduction(self) -> Slide:
        content = build_slide_content(
            build_plain_panel(self.dbscan, []),
            f"Here are {len(self.comparison.dataset)} points. You see two groups: a row and a column. The points of "
            "the row share their y, and those of the column share their x.",
            "Real groups are often like this: customers of one age but any income, or of one income but any age. "
            "Finding groups that are tight in only some attributes is called subspace clustering.",
            "Can an algorithm tell these two apart? It all turns on the red point, p6.",
        )
        return Slide("Two lines meet", content)

    def build_ball_slide(self) -> Slide:
        overlays = [*build_neighborhood_overlays(self.dbscan, _P3), build_overlay("label", _P3, "core")]
        content = build_slide_content(
            build_plain_panel(self.dbscan, overlays, encode_core_only(self.dbscan)),
            f"Draw a ball of radius {self.formatter.eps} (eps) around a point. The points in it are its neighbors. "
            f"For p3 they are {self._name_neighbors(_P3)}.",
            f"A point with at least {self.formatter.minpts} neighbors is a core point. Those are the large dots. "
            f"p1 has only {self._name_neighbors(_P1)}, so it is not core.",
            *build_faq_blocks("itself", "on eps"),
        )
        return Slide("The ε-ball and core points", content)

    def build_junction_slide(self) -> Slide:
        run = self.dbscan
        ball = build_overlay("ball", _P6)
        question = build_slide_content(
            build_plain_panel(run, [ball]),
            "DBSCAN starts a cluster at a core point and adds its neighbors. Each of those that is core adds its "
            "own neighbors, and so on.",
            Paragraph("How many clusters will DBSCAN find?", "Predict:"),
        )
        solution = build_slide_content(
            build_plain_panel(
                run, [build_chain(find_chain(run, _P3, _P9)), ball], self.dbscan_result, has_regions=True
            ),
            f"p6 has {self._name_neighbors(_P6)} in its ball, so it is core and passes the "
            "cluster on to p7. A ball knows no direction, so the cluster turns the corner.",
            *build_faq_blocks("recolored"),
        )
        options = [format_count(count, "cluster") for count in (1, 2, 3)]
        return Slide(
            "DBSCAN at the junction", question, prediction=Prediction(options, run.cluster_count - 1, solution)
        )

    def build_variance_slide(self) -> Slide:
        overlays = [*build_neighborhood_overlays(self.dbscan, _P3), build_overlay("spread", _P3)]
        x, y = (format_variance_sum(self.formatter, self.predecon, _P3, axis) for axis in (0, 1))
        content = build_slide_content(
            build_plain_panel(self.predecon, overlays),
            "PreDeCon first asks which way a point's neighbors spread. Along each axis, it squares their gaps "
            f"from the point and takes the mean. That is the variance. For p3, from {self._name_neighbors(_P3)}:",
            Paragraph(x, "Along x:"),
            Paragraph(y, "Along y:"),
            "So p3's neighbors differ in x, and agree in y. The bars beside the ball show the two spreads, and their "
            "brackets the limit that comes next.",
            *build_faq_blocks("numpy"),
        )
        return Slide("The variance along each axis", content, _AROUND_P3)

    def build_weights_slide(self) -> Slide:
        run = self.predecon
        formatter = self.formatter
        preferred = run.preferred[_P3]
        geometry = build_geometry(run, DEFAULT_PLANE)
        width, height = map(
            formatter.format_distance, geometry.ellipses[encode_plane_preferences(run, DEFAULT_PLANE)[_P3]].half_axes
        )
        overlays = [build_overlay(kind, _P3) for kind in ("ball", "cursor", "spread", "ellipse")]
        overlays.append(build_overlay("label", _P3, f"weights {formatter.format_weights(preferred)}"))
        content = build_slide_content(
            build_plain_panel(run, overlays),
            f"A point prefers an axis whose variance is at most {formatter.delta} (delta). That axis gets the weight "
            f"κ = {formatter.settings.kappa} (kappa), and any other gets 1. p3 prefers {self._name_preference(_P3)}.",
            f"p3 now measures distance as √({formatter.format_weight(preferred[0])}·Δx² + "
            f"{formatter.format_weight(preferred[1])}·Δy²). Leaving the row has become expensive: ε reaches "
            f"{width} along it but only {height} across. The ball has become an ellipse.",
            *build_faq_blocks("low variance"),
        )
        return Slide("Low variance gets the high weight", content, _AROUND_P3, scrubber_label="Ball to ellipse")

    def build_core_test_slide(self) -> Slide:
        run = self.predecon
        others = np.setdiff1d(run.evidence.list_neighbors(_P3), _P3)
        content = build_slide_content(
            build_plain_panel(run, [*build_neighborhood_overlays(run, _P3), build_overlay("other_ellipse", others)]),
            "Every point has weights of its own, so each pair is measured twice. The larger result counts.",
            build_weighted_table(self.formatter, run, _P3, others),
            f"With itself, p3 has {format_minpts_test(self.formatter, run, _P3)}. It is still core.",
            *build_faq_blocks("whose weights"),
        )
        return Slide("p3 passes the test", content, _AROUND_P3)

    def build_disagreement_slide(self) -> Slide:
        run = self.predecon
        formatter = self.formatter
        outward, inward = format_directed_distances(formatter, run, _P6, _P7)
        content = build_slide_content(
            build_plain_panel(run, build_pair_overlays(formatter, run, _P6, _P7)),
            f"p6 has the same weights as p3. But p7's neighbors are {self._name_neighbors(_P7)}.",
            *explain_variances(formatter, run, _P7),
            Paragraph(outward, "From p6, p7 is at"),
            Paragraph(inward, "From p7, p6 is at"),
            "p7 lies in p6's ellipse, but p6 is far outside p7's.",
            *build_faq_blocks("root"),
        )
        return Slide("p6 and p7 disagree", content, _AROUND_P6)

    def build_role_slide(self) -> Slide:
        run = self.predecon
        formatter = self.formatter
        question = build_slide_content(
            build_plain_panel(run, build_pair_overlays(formatter, run, _P6, _P7)),
            "A core point has enough neighbors. A border point has not, but a core point reaches it. "
            "The rest is noise.",
            Paragraph("What is p6 for PreDeCon?", "Predict:"),
        )
        distance = formatter.format_distance(run.evidence.measure_pairs(_P6, _P7).weighted.value[0])
        overlays = [
            *build_neighborhood_overlays(run, _P6),
            build_overlay("other_ellipse", _P7),
            build_chain([_P5, _P6]),
            build_overlay("label", _P6, run.roles[_P6]),
        ]
        solution = build_slide_content(
            build_plain_panel(run, overlays, self.predecon_result),
            f"The maximum decides: {distance} > {formatter.eps}, so p7 is out. That leaves "
            f"{self._name_neighbors(_P6, weighted=True)}: {format_minpts_test(formatter, run, _P6)}. "
            "So p6 is not core.",
            "But p5 is core and reaches it, so p6 is a border point of the row. A border point adds nobody.",
            *build_faq_blocks("not core"),
        )
        options = [role.capitalize() for role in ROLES[::-1]]
        prediction = Prediction(options, options.index(run.roles[_P6].capitalize()), solution)
        return Slide("The red point's role", question, _AROUND_P6, prediction)

    def build_result_slide(self) -> Slide:
        run = self.predecon
        labels = [
            build_overlay("label", point, f"cluster {run.labels[point]}\nprefers {self._name_preference(point)}")
            for point in (_P3, _P11)
        ]
        content = build_slide_content(
            build_plain_panel(run, labels, self.predecon_result, has_regions=True),
            f"The first cluster ends at p6, and p7 starts a second. {describe_outcome(self.comparison.dataset, run)}",
            "A horizontal line prefers y, and a vertical line prefers x: the axis on which its points agree. So "
            "PreDeCon tells you what each cluster has in common.",
            *build_faq_blocks("kappa", "diagonal"),
        )
        return Slide("Two clusters, two preferences", content)

    def build_experiment_slide(self) -> Slide:
        dataset = self.comparison.dataset
        settings = self.comparison.settings
        critical_texts = [
            format_critical_value("delta", value) for value in find_critical_values("delta", dataset, settings)[0]
        ]
        stops = []
        previous_run = None
        for text in sorted([*critical_texts, "0.1", "0.2", "0.3", "0.4", "0.6", "0.7", "0.8"], key=parse_number):
            comparison = Comparison(dataset, settings.with_changes(delta=text))
            run = comparison.main_run
            codes = self.color_assigner.assign_colors(comparison)["predecon"].encode_result(run)
            change = (
                describe_new_preferences(self.formatter, previous_run.preferred, run.preferred) if previous_run else ""
            )
            content = build_slide_content(
                build_plain_panel(run, [build_overlay("ellipse", range(len(dataset)))], codes),
                f"{change} {describe_outcome(dataset, run)}",
                *([] if run.cluster_count else build_faq_blocks("all noise")),
            )
            stops.append(
                DialStop(format_parameter("delta", text), content, {"dataset": DEFAULT_PRESET_ID, "delta": text})
            )
            previous_run = run
        task = f"Move δ across {format_list(critical_texts)}, and watch the ellipses. Why does each change happen?"
        content = build_slide_content(stops[1].content.panels[0], task)
        return Slide("Your turn: move δ", content, dial=Dial(PARAMETERS["delta"].label, stops, 1))


@cache
def build_red_point_lesson() -> SlidesPayload:
    lesson = _RedPointLesson()
    slides = [
        lesson.build_introduction(),
        lesson.build_ball_slide(),
        lesson.build_junction_slide(),
        lesson.build_variance_slide(),
        lesson.build_weights_slide(),
        lesson.build_core_test_slide(),
        lesson.build_disagreement_slide(),
        lesson.build_role_slide(),
        lesson.build_result_slide(),
        lesson.build_experiment_slide(),
    ]
    return SlidesPayload(slides, build_points_payload(lesson.comparison.dataset, lesson.dbscan.parameters.eps))
