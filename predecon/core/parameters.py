"""Each parameter, declared once. Validation, controls, links and the command line read this table."""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Real
from typing import Any

METRICS = {"euclidean": "Euclidean", "manhattan": "Manhattan", "chebyshev": "Chebyshev (maximum)"}
ALGORITHMS = {"dbscan": "DBSCAN", "predecon": "PreDeCon"}
DEFAULT_KAPPA = 100

_DECIMAL = r"(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,3})?"
_RATIO = rf"{_DECIMAL}(?:/{_DECIMAL})?"
_NUMBER_PATTERN = re.compile(
    rf"(?P<sign>[-+])?(?P<factor>{_DECIMAL})?"
    rf"(?:\*?(?:(?:sqrt|√)\((?P<ratio>{_RATIO})\)|(?:sqrt|√)(?P<plain>{_DECIMAL})))?"
    rf"(?:/(?P<divisor>{_DECIMAL}))?",
    re.ASCII,
)


@lru_cache(maxsize=1024)
def parse_number(text: str) -> float:
    """Read 0.25, 0,25, 2/3, sqrt(10) or 2√2. The text is matched, never run."""
    compact = re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", text.lower().replace("−", "-"))
    match = _NUMBER_PATTERN.fullmatch(compact) if len(compact) <= 60 else None
    if not match or not (match["factor"] or match["ratio"] or match["plain"]):
        raise ValueError(f"“{text[:40]}” is not a number. Type something like 0.25, 2/3 or sqrt(10).")
    if re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", compact):
        raise ValueError(f"In “{text}” the comma could mark decimals or thousands. Use a point, or no mark.")

    def parse_decimal(part: str | None) -> float:
        return float(part.replace(",", ".")) if part else 1.0

    numerator, _, denominator = (match["ratio"] or match["plain"] or "").partition("/")
    if parse_decimal(denominator) == 0 or parse_decimal(match["divisor"]) == 0:
        raise ValueError(f"“{text}” divides by zero.")
    value = (
        parse_decimal(match["factor"])
        * math.sqrt(parse_decimal(numerator) / parse_decimal(denominator))
        / parse_decimal(match["divisor"])
    )
    return -value if match["sign"] == "-" else value


def format_number(number: float | None) -> str:
    """Return the shortest text that `parse_number` reads back exactly, or "" for None."""
    return "" if number is None else repr(float(number)).removesuffix(".0")


@dataclass(frozen=True, kw_only=True)
class Parameter:
    name: str
    symbol: str
    symbol_name: str = ""
    help: str
    default: str  # as typed; empty means off
    minimum: float
    maximum: float
    is_integer: bool = False
    algorithms: tuple[str, ...] = tuple(ALGORITHMS)

    @property
    def label(self) -> str:
        return f"{self.symbol} ({self.symbol_name})" if self.symbol_name else self.symbol

    @property
    def is_optional(self) -> bool:
        return not self.default

    def check(self, value: object) -> Any:
        """Return the value as an int or a float, or raise a ValueError that names this parameter."""
        if isinstance(value, bool) or not isinstance(value, Real | Decimal):
            raise ValueError(f"{self.name} must be a number, got {value!r}.")
        if isinstance(value, Fraction):
            value = Decimal(value.numerator) / value.denominator
        number = float(str(value))  # a float32 stands for the decimal that it prints
        if not math.isfinite(number):
            requirement = "a finite number"
        elif self.is_integer and not number.is_integer():
            requirement = "a whole number"
        elif number <= 0 < self.minimum < 1:
            requirement = "greater than 0"
        elif number < self.minimum:
            requirement = f"at least {self.minimum:g}"
        elif number > self.maximum:
            requirement = f"at most {self.maximum:g}"
        else:
            return int(number) if self.is_integer else number
        raise ValueError(f"{self.name} must be {requirement}, got {format_number(number)}.")

    def parse(self, text: str) -> Any:
        """Parse and check a typed value. Return None if the parameter is optional and the text is empty."""
        if self.is_optional and not text.strip():
            return None
        try:
            number = parse_number(text)
        except ValueError as error:
            raise ValueError(f"{self.name}: {error}") from None
        return self.check(number)


# The outer limits keep every square and sum inside the range of a float.
PARAMETERS = {
    parameter.name: parameter
    for parameter in (
        Parameter(
            name="eps",
            symbol="ε",
            symbol_name="eps",
            help="The radius of a neighborhood. Exactly ε is inside.",
            default="1",
            minimum=1e-100,
            maximum=1e100,
        ),
        Parameter(
            name="minpts",
            symbol="minpts",
            help="How many neighbors make a point core. It counts itself.",
            default="3",
            minimum=1,
            maximum=1e9,
            is_integer=True,
        ),
        Parameter(
            name="delta",
            symbol="δ",
            symbol_name="delta",
            help="A point prefers an axis whose variance is at most δ.",
            default="0.25",
            minimum=0,
            maximum=1e200,
            algorithms=("predecon",),
        ),
        Parameter(
            name="kappa",
            symbol="κ",
            symbol_name="kappa",
            help="The weight of a preferred axis.",
            default=str(DEFAULT_KAPPA),
            minimum=1,
            maximum=1e15,
            algorithms=("predecon",),
        ),
        Parameter(
            name="max_pdim",
            symbol="λ",
            symbol_name="lambda",
            help="The most axes that a cluster's point may prefer. In 2-D only 1 has an effect.",
            default="",
            minimum=1,
            maximum=1e9,
            is_integer=True,
            algorithms=("predecon",),
        ),
    )
}


def list_parameters(*algorithms: str) -> list[Parameter]:
    """Return the parameters that at least one of the algorithms has."""
    return [parameter for parameter in PARAMETERS.values() if set(parameter.algorithms) & set(algorithms)]


def check_choice(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, got {repr(value)[:40]}.")
    return value


@dataclass(frozen=True)
class Parameters:
    """Validated parameter values: PreDeCon's if there is a delta, otherwise DBSCAN's."""

    eps: float
    minpts: int
    delta: float | None = None
    kappa: float = DEFAULT_KAPPA
    max_pdim: int | None = None
    metric: str = "euclidean"

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.name in PARAMETERS and not (value is None and field.default is None):
                object.__setattr__(self, field.name, PARAMETERS[field.name].check(value))
        check_choice("metric", self.metric, METRICS)
        if self.weighted and self.metric != "euclidean":
            raise ValueError(f"PreDeCon is Euclidean. The {self.metric} metric is for DBSCAN only.")

    @property
    def weighted(self) -> bool:
        return self.delta is not None

    @property
    def algorithm(self) -> str:
        return "predecon" if self.weighted else "dbscan"

    def with_changes(self, changes: Mapping[str, Any]) -> Parameters:
        """Return a copy with those of the changes that apply to this algorithm."""
        applicable = {name: value for name, value in changes.items() if self.algorithm in PARAMETERS[name].algorithms}
        return replace(self, **applicable)

    def to_keywords(self) -> dict[str, Any]:
        """Return the keyword arguments for `dbscan` or `predecon`, without those that are off or the default metric."""
        keywords = {parameter.name: getattr(self, parameter.name) for parameter in list_parameters(self.algorithm)}
        if self.metric != "euclidean":
            keywords["metric"] = self.metric
        return {name: value for name, value in keywords.items() if value is not None}
