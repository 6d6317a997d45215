import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from predecon.view.formatting.numbers import format_against, format_fraction, format_root, round_against


@given(st.floats(1e-20, 1e20), st.sampled_from([0, 1e-15, 1e-9, 1e-4, 0.5]), st.sampled_from([1, -1]))
def test_rounding_keeps_side_of_threshold(threshold, distance, side):
    value = threshold * (1 + side * distance)
    assert np.sign(round_against(value, threshold)[0] - threshold) == np.sign(value - threshold)


def test_exact_forms_are_formatted():
    assert [format_fraction(value) for value in (2 / 3, 0.25, 0.3, 2, 0.123)] == ["2/3", "1/4", "", "", ""]
    assert [format_root(value) for value in (2**0.5, 1.25**0.5, 3**-0.5, 3, 0.7)] == ["√2", "√1.25", "√(1/3)", "", ""]
    assert format_against("", 1.0004, 1, "1") == "1.0004"
    assert format_against("√2", 2**0.5, 1.414, "1.414") == "√2 ≈ 1.4142"
