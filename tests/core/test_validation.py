import numpy as np
import pandas
import pytest
import scipy.sparse

from predecon import (
    predecon,
)
from tests.support.cases import RED_PARAMETERS, RED_POINTS


def test_input_array_is_copied():
    points = np.array(RED_POINTS, float)
    run = predecon(points, **RED_PARAMETERS)
    assert points.tolist() == RED_POINTS
    points[:] = 0
    assert run.evidence.list_neighbors(5).tolist() == [4, 5, 6]


@pytest.mark.parametrize(
    ("points", "change", "cause"),
    [
        ([[0, np.nan]], {}, "NaN"),
        ([[0, 1], [-np.inf, 0]], {}, "row 1 holds infinity"),
        ([1, 2, 3], {}, "shape"),
        ([[1, 2], [3]], {}, "shape"),
        ([["a", "b"]], {}, "real numbers"),
        ([[1j, 0]], {}, "real numbers"),
        (RED_POINTS, {"eps": 0}, "eps must be greater than 0"),
        (RED_POINTS, {"eps": "1"}, "eps must be a number"),
        (RED_POINTS, {"eps": float("nan")}, "eps must be a finite"),
        (RED_POINTS, {"minpts": 2.5}, "minpts must be a whole"),
        (RED_POINTS, {"minpts": 10**400}, "minpts must be"),
        (RED_POINTS, {"delta": -1}, "delta must be at least 0"),
        (RED_POINTS, {"delta": None}, "delta must be a number"),
        (RED_POINTS, {"kappa": 0.5}, "kappa must be at least 1"),
        (RED_POINTS, {"max_pdim": 0}, "max_pdim must be at least 1"),
        (RED_POINTS, {"kappa": 0.9999999}, "at least 1, got 0.9999999"),
        (pandas.DataFrame({"day": pandas.to_datetime([None] * 3), "x": 1.0}), {}, "column 'day' has dtype Datetime"),
        (pandas.DataFrame({"name": ["a"], "x": 1.0}), {}, "column 'name' must be real numbers"),
        (scipy.sparse.eye_array(3), {}, "sparse.*toarray"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_input_error_names_cause(points, change, cause):
    with pytest.raises(ValueError, match=cause):
        predecon(points, **RED_PARAMETERS | change)
