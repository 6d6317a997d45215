"""A student's answers so far. They are packed into the address, so that a reload or a bookmark restores them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from predecon.core.parameters import check_choice
from predecon.data.serialization.packing import pack_json, prefix_errors, unpack_json
from predecon.data.serialization.schema import validate
from predecon.exercises.solutions import AnswerField, Task


@dataclass(frozen=True)
class Attempt:
    answers: list[Any]  # one for each answer field, as `grade_answers` takes them
    is_checked: bool | None  # False: the student asked for the solution. None: still typing
    earlier_checks: list[list[Any] | None] = field(default_factory=list)  # None: the solution was asked for

    def list_checks(self) -> list[list[Any] | None]:
        if self.is_checked is None:
            return self.earlier_checks
        return [*self.earlier_checks, self.answers if self.is_checked else None]


def pack_attempts(attempts: Mapping[str, Attempt]) -> str:
    return pack_json(
        {
            number: [attempt.answers, attempt.is_checked, *filter(None, [attempt.earlier_checks])]
            for number, attempt in attempts.items()
        }
    )


def _has_valid_type(answer_field: AnswerField, answer: Any, names: Sequence[str]) -> bool:
    if answer_field.kind == "names" and isinstance(answer, list):
        return all(name in names for name in answer)
    return isinstance(answer, bool | None if answer_field.kind == "yes_no" else str)


def check_attempts(attempts: Mapping[str, Attempt], tasks: Mapping[str, Task], names: Sequence[str]) -> None:
    """Both mappings are keyed by the question's number."""
    for number, attempt in attempts.items():
        answer_fields = tasks[check_choice("a question's number", number, tasks)].answer_fields
        for answers in attempt.answers, *(check for check in attempt.earlier_checks if check is not None):
            if len(answers) != len(answer_fields):
                raise ValueError(f"field '{number}' must have {len(answer_fields)} answers, got {len(answers)}.")
            for answer_field, answer in zip(answer_fields, answers, strict=True):
                if not _has_valid_type(answer_field, answer, names):
                    raise ValueError(f"field '{number}' has an answer of the wrong type for “{answer_field.label}”.")


def unpack_attempts(packed: str, tasks: Mapping[str, Task], names: Sequence[str]) -> dict[str, Attempt]:
    with prefix_errors("answers in the link"):
        # The earlier checks are left out where there are none.
        padded: dict[str, list[Any]] = {
            number: [*record, []][:3] for number, record in validate(unpack_json(packed), dict[str, list[Any]]).items()
        }
        records = validate(padded, dict[str, tuple[list[Any], bool | None, list[list[Any] | None]]])
        attempts = {number: Attempt(*record) for number, record in records.items()}
        check_attempts(attempts, tasks, names)
        return attempts
