"""Grading a student's answers."""

import math
import re
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from predecon.exercises.answers import evaluate_calculation, parse_groups
from predecon.exercises.mistakes import MISTAKES
from predecon.exercises.solutions import AnswerField, Task
from predecon.view.formatting.phrases import format_list


class Grade(NamedTuple):
    is_correct: bool
    text: str
    mistakes: tuple[str, ...] = ()


def _list_rounded_values(value: float, decimal_count: int) -> list[float]:
    """Return the value truncated and rounded."""
    scale = 10**decimal_count
    return [math.floor(value * scale + 1e-9) / scale, math.floor(value * scale + 0.5) / scale]


class _TypedNumber(NamedTuple):
    value: float
    decimal_count: int  # 0 unless it is a plain decimal other than zero

    def matches(self, expected: float, min_decimal_count: int = 2) -> bool:
        is_rounded = self.decimal_count >= min_decimal_count and self.value in _list_rounded_values(
            expected, self.decimal_count
        )
        return is_rounded or math.isclose(self.value, expected, rel_tol=1e-9)


def _read_answer(task: Task, answer_field: AnswerField, given: Any) -> Any:
    """A number becomes a list, with an entry for each side of an equation such as 2/3 ≈ 0.667."""
    if answer_field.kind == "yes_no":
        return given
    if answer_field.kind == "number":
        numbers = []
        for side in [side.strip() for side in re.split("[=≈~]", given) if side.strip()] or [given]:
            value = evaluate_calculation(side, task.symbols)
            match = re.fullmatch(r"\d*[.,](\d{1,12})", side)
            numbers.append(_TypedNumber(value, len(match[1]) if match and value else 0))
        return numbers
    groups = parse_groups(given, task.names)
    return frozenset(chain(*groups)) if answer_field.kind == "names" else frozenset(map(frozenset, groups))


def _matches_answer(answer_field: AnswerField, given: Any, value: Any) -> bool:
    if answer_field.kind == "number":
        return all(number.matches(value) for number in given)
    return bool(given == value)


def _is_explained_by(mistake: str, answer_field: AnswerField, given: Any) -> bool:
    """Whether a student who makes that mistake would give this answer."""
    values = [value for own, value in answer_field.mistaken_answers if own == mistake] or [answer_field.expected]
    return any(_matches_answer(answer_field, given, value) for value in values)


def _is_too_coarse(answer_field: AnswerField, given: Any) -> bool:
    return (
        answer_field.kind == "number"
        and all(number.matches(answer_field.expected, 1) for number in given)
        and not any(_matches_answer(answer_field, given, value) for _, value in answer_field.mistaken_answers)
    )


def grade_answers(task: Task, answers: Sequence[Any]) -> Grade:
    """An answer is True or False, typed text, or a list of names. Raises ValueError if one cannot be read."""
    filled = []
    for answer_field, given in zip(task.answer_fields, answers, strict=True):
        if given is not None and str(given).strip():
            filled.append((answer_field, _read_answer(task, answer_field, given)))
        elif not answer_field.optional:
            hint = ", or type “none”" if answer_field.kind in ("names", "groups") else ""
            raise ValueError(f"Please answer “{answer_field.label}” first{hint}.")
    wrong = [
        (answer_field, given)
        for answer_field, given in filled
        if not _matches_answer(answer_field, given, answer_field.expected)
    ]
    if not wrong:
        return Grade(True, "Right.")
    if all(_is_too_coarse(*answer) for answer in wrong):
        raise ValueError(f"{wrong[0][1][-1].value:g} is close, but too coarse. Give two decimals, or the exact value.")
    causes = list(
        dict.fromkeys(
            mistake
            for answer_field, given in wrong
            for mistake, value in answer_field.mistaken_answers
            if _matches_answer(answer_field, given, value)
        )
    )
    mistakes = tuple(
        [mistake for mistake in causes if all(_is_explained_by(mistake, *answer) for answer in filled)] or causes
    )
    labels = format_list(answer_field.label.split("?")[0].lower() for answer_field, _ in wrong)
    where = f" Look again at: {labels}." if len(filled) > 1 else ""
    hint = " Or: ".join(MISTAKES[mistake] for mistake in mistakes[:3]) or task.hint
    return Grade(False, f"Not quite.{where} {hint}", mistakes)
