"""The loop of core/loop.py as pseudo-code. The narration names the line that each step is on."""

from dataclasses import dataclass

_LINES = {
    "first pass": "for each point: compute its variances and weights",
    "next seed": "for each unclassified point p, in order:",
    "seed neighborhood": "  find N(p), the points within ε",
    "seed weights": "  look up p's weights",
    "seed core": "  if p is not core:",
    "noise": "    mark p as noise, for now, and go on",
    "start": "  start a cluster with p, and expand(p)",
    "queue": "  while the queue is not empty:",
    "queued neighborhood": "    take its first point q, and find N(q)",
    "queued weights": "    look up q's weights",
    "queued core": "    if q is core:",
    "expand": "      expand(q)",
    "border": "    else q is a border point",
    "definition": "expand(c): add each point that is directly reachable from c and is unclassified or noise, "
    "and queue the unclassified ones",
}
_ONLY_WITH_WEIGHTS = ("first pass", "seed weights", "queued weights")
LINE_NUMBERS = {name: number for number, name in enumerate(_LINES)}


@dataclass(frozen=True)
class CodeLine:
    number: int  # as in LINE_NUMBERS
    text: str


def list_pseudocode(weighted: bool) -> list[CodeLine]:
    return [
        CodeLine(LINE_NUMBERS[name], text)
        for name, text in _LINES.items()
        if weighted or name not in _ONLY_WITH_WEIGHTS
    ]
