import pytest

from predecon.core.parameters import parse_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2/3", 2 / 3),
        (" SQRT( 10 )", 10**0.5),
        ("2√2", 8**0.5),
        ("sqrt(1/4)", 0.5),
        ("0,25", 0.25),
        ("1e-3", 0.001),
    ],
)
def test_parse_number_reads_typed_forms(text, value):
    assert parse_number(text) == pytest.approx(value, rel=1e-15)


@pytest.mark.parametrize("text", ["", "1/0", "1 2", "1,000", "nan", "2**3", "sqrt(-1)", "__import__('os')"])
def test_parse_number_rejects_other_text(text):
    with pytest.raises(ValueError, match="“"):
        parse_number(text)
