"""The steps of a run, and their two spellings: a name in links, such as 6.core, and a tick in traces.

Tick 0 is the start. Each visit then has one tick for each phase. END_TICK is the result.
"""

import re
from typing import Any

PHASES = ("neighborhood", "weights", "core", "expand")
END_TICK = 2**31 - 1
STEP_NAME_TEMPLATE = "{visit}.{phase}"


def check_step(step: str) -> str:
    if not re.fullmatch(rf"start|end|[1-9][0-9]{{0,8}}\.({'|'.join(PHASES)})", step):
        raise ValueError(f"step must be start, end, or a visit and a phase such as 6.core, got “{step[:40]}”.")
    return step


def format_step(visit: int, phase: str) -> str:
    """Visits count from 0 in the code, and from 1 on screen and in links."""
    return STEP_NAME_TEMPLATE.format(visit=visit + 1, phase=phase)


def compute_tick(visit: Any, phase: str) -> Any:
    """`visit` is an index or an array of indices."""
    return 1 + len(PHASES) * visit + PHASES.index(phase)


def parse_step(step: str) -> int:
    """Return the tick of a step's name."""
    if step == "start":
        return 0
    if step == "end":
        return END_TICK
    visit, _, phase = step.partition(".")
    return min(compute_tick(int(visit) - 1, phase), END_TICK)
