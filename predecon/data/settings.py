"""The parameters as the user typed them, with the metric and the algorithms on screen."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from predecon.core.parameters import (
    ALGORITHMS,
    METRICS,
    PARAMETERS,
    Parameters,
    check_choice,
    format_number,
    list_parameters,
)

CHOICES: dict[str, Collection[str]] = {"metric": METRICS, "show": ("both", *ALGORITHMS)}


@dataclass(frozen=True)
class Settings:
    eps: str = PARAMETERS["eps"].default
    minpts: str = PARAMETERS["minpts"].default
    delta: str = PARAMETERS["delta"].default
    kappa: str = PARAMETERS["kappa"].default
    max_pdim: str = PARAMETERS["max_pdim"].default
    metric: str = "euclidean"
    show: str = "both"

    def with_changes(self, /, **changes: Any) -> Settings:
        """Return a copy with these texts or numbers, or raise a ValueError that names the invalid one."""
        texts = {}
        for name, value in changes.items():
            check_choice("A setting's name", name, [*PARAMETERS, *CHOICES])
            if name in CHOICES:
                texts[name] = check_choice(name, str(value).strip().lower(), CHOICES[name])
            elif value is None or isinstance(value, str):
                texts[name] = (value or "").strip()
                PARAMETERS[name].parse(texts[name])
            else:
                texts[name] = format_number(PARAMETERS[name].check(value))
        return replace(self, **texts)

    def to_texts(self) -> dict[str, str]:
        return dict(vars(self))

    def get_value(self, name: str) -> Any:
        return PARAMETERS[name].parse(getattr(self, name))

    @property
    def algorithms(self) -> tuple[str, ...]:
        """The algorithms on screen. PreDeCon is Euclidean."""
        if self.metric != "euclidean":
            return ("dbscan",)
        return tuple(ALGORITHMS) if self.show == "both" else (self.show,)

    def to_parameters(self, algorithm: str) -> Parameters:
        values = {parameter.name: self.get_value(parameter.name) for parameter in list_parameters(algorithm)}
        return Parameters(**values, metric=self.metric if algorithm == "dbscan" else "euclidean")
