"""Style codes: one byte per point that holds its state and its color. The frontend looks them up in POINT_STYLES."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from predecon.core.run import Run

type StyleCodes = NDArray[np.uint8]
type PointState = Literal["noise", "border", "core", "unclassified", "queued"]

STATES: tuple[PointState, ...] = get_args(PointState.__value__)  # the first three are ROLES, in that order
COLOR_COUNT = 8  # the colors themselves are in frontend/styles/theme.css
NO_COLOR = COLOR_COUNT


@dataclass(frozen=True)
class PointStyle:
    state: PointState
    color: int | None


POINT_STYLES = [PointStyle(state, color) for state in STATES for color in (*range(COLOR_COUNT), None)]


def encode_styles(states: PointState | NDArray[Any], colors: Any = NO_COLOR) -> StyleCodes:
    """`states` is one state, or an index into STATES for each point. `colors` is one index, or one for each point."""
    indices = STATES.index(states) if isinstance(states, str) else states
    return np.asarray(indices * (COLOR_COUNT + 1) + colors, np.uint8)


def encode_unclassified(point_count: int) -> StyleCodes:
    return np.full(point_count, encode_styles("unclassified"))


def encode_core_only(run: Run, colors: Any = NO_COLOR) -> StyleCodes:
    """Return the core points as core, and all others as unclassified."""
    return encode_styles(np.where(run.core, STATES.index("core"), STATES.index("unclassified")), colors)
