"""What a student's checks so far mean for one question: its feedback, and whether it counts."""

from typing import Any, NamedTuple

from predecon.exercises.attempts import Attempt
from predecon.exercises.grading import Grade, grade_answers
from predecon.exercises.solutions import Task

_TRY_COUNT = 2


class Progress(NamedTuple):
    grade: Grade | None = None  # of the last check
    is_revealed: bool = False  # whether the solution is shown
    is_solved: bool = False  # whether the answer was right before that


def assess_attempt(task: Task, attempt: Attempt | None) -> Progress:
    """An unreadable answer, or the same one again, uses up no try."""
    progress = Progress()
    wrong_answers: list[list[Any]] = []
    for answers in attempt.list_checks() if attempt else ():
        if answers is None:
            progress = progress._replace(grade=None, is_revealed=True)
            continue
        try:
            grade = grade_answers(task, answers)
        except ValueError as error:
            progress = progress._replace(grade=Grade(False, str(error)))
            continue
        if not grade.is_correct and answers not in wrong_answers:
            wrong_answers.append(answers)
        is_solved = progress.is_solved or (grade.is_correct and not progress.is_revealed)
        is_revealed = progress.is_revealed or grade.is_correct or len(wrong_answers) >= _TRY_COUNT
        progress = Progress(
            grade if is_revealed else grade._replace(text=f"{grade.text} Try once more."), is_revealed, is_solved
        )
    return progress
