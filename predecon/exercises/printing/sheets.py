"""The sheet and its worked solution. The sheet holds no answer, and no link to one."""

from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from predecon.exercises.exercise import Exercise
from predecon.exercises.printing.figure import PrintedFigure, build_printed_figure
from predecon.exercises.solutions import build_tasks
from predecon.view.documents.blocks import Block, Heading, Paragraph
from predecon.view.documents.html import render_html
from predecon.view.documents.latex import render_latex
from predecon.view.documents.templates import render_template
from predecon.view.explanations.worksheet import build_worksheet_table
from predecon.view.exports.assets import read_styles
from predecon.view.formatting.phrases import SceneFormatter, format_list, format_settings

_TEMPLATES = Path(__file__).with_name("templates")
_MAX_UNBROKEN_LENGTH = 30
_LEGEND = "Dots are core points, diamonds are border points, and crosses are noise. The small number is the cluster."


def describe_givens(exercise: Exercise) -> list[Block]:
    formatter = SceneFormatter(exercise.comparison)
    rules = "A point counts as its own neighbor, and a distance of exactly ε is inside."
    if exercise.comparison.predecon:
        rules += " Variances are taken about the point itself, and an axis with a variance of at most δ gets weight κ."
    if exercise.dataset.dimension > 2:
        names = formatter.axis_names
        across, up = (names[axis] for axis in exercise.dataset.plane)
        rules += (
            f" Distances use {format_list(names, len(names))}. The figure shows only {across} (across) and {up} (up)."
        )
    entries = (f"{name} {formatter.format_coordinates(point)}" for point, name in enumerate(formatter.names))
    points = ", ".join(
        entry.replace(" ", "\N{NO-BREAK SPACE}") if len(entry) <= _MAX_UNBROKEN_LENGTH else entry for entry in entries
    )
    return [
        Paragraph(f"{format_settings(exercise.settings)}.", "Parameters:"),
        Paragraph(f"{points}.", "Points, in visiting order:"),
        Paragraph(rules),
    ]


@dataclass(frozen=True)
class Printout:
    title: str
    givens: list[Block]
    figures: list[PrintedFigure]
    body: list[Block]
    has_answer_space: bool
    student_name: str = ""

    def _list_footnotes(self) -> list[Block]:
        return [
            Paragraph(
                "; ".join(f"{number} is {names}" for number, names in figure.footnotes.items()) + ".",
                f"{figure.title or 'In the figure'}:",
            )
            for figure in self.figures
            if figure.footnotes
        ]

    def render_html(self) -> str:
        return render_template(
            _TEMPLATES / "sheet.html.jinja",
            printout=self,
            styles=read_styles("theme", "document"),
            givens=render_html(self.givens),
            footnotes=render_html(self._list_footnotes()),
            body=render_html(self.body, "answer-space" if self.has_answer_space else ""),
        )

    def render_latex(self) -> str:
        givens = Markup(render_latex(self.givens))
        footnotes = Markup(render_latex(self._list_footnotes()))
        body = Markup(render_latex(self.body))
        return render_template(
            _TEMPLATES / "sheet.tex.jinja", printout=self, givens=givens, footnotes=footnotes, body=body
        )


def _name_algorithms(exercise: Exercise) -> str:
    return format_list(run.name for run in exercise.comparison.runs)


def build_sheet(exercise: Exercise) -> Printout:
    prompts: list[Block] = [Paragraph(task.prompt, f"{number}.") for number, task in build_tasks(exercise).items()]
    figures = [build_printed_figure(exercise.dataset)]
    return Printout(f"Exercise: {_name_algorithms(exercise)}", describe_givens(exercise), figures, prompts, True)


def build_solution(exercise: Exercise) -> Printout:
    blocks: list[Block] = [Paragraph(_LEGEND)]
    for number, task in build_tasks(exercise).items():
        blocks += [Heading(f"{number}. {task.prompt}"), Paragraph(task.answer, "Answer:"), *task.solution]
    blocks += [Heading("All points"), build_worksheet_table(exercise.comparison)]
    figures = [build_printed_figure(exercise.dataset, run) for run in exercise.comparison.runs]
    return Printout(f"Solution: {_name_algorithms(exercise)}", describe_givens(exercise), figures, blocks, False)
