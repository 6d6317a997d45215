"""Reading typed answers: calculations, and groups of points."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from predecon.core.parameters import parse_number

type Groups = frozenset[frozenset[str]]

_MAX_LENGTH = 200
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}
_SPELLINGS = str.maketrans(
    {"·": "*", "×": "*", "−": "-", "^": "**", "²": "**2", "√": "sqrt", "κ": "kappa", "ε": "eps", "δ": "delta", ",": "."}
)
_FILLER = r"\band\b|\b[Nn]one\b|[\s,.{(\[∅-]"
_GROUP_END = r"[;|})\]]|\b[Cc]luster\s*\d*\s*[:=]?"


def _evaluate_node(node: ast.expr, symbols: Mapping[str, float]) -> float:
    match node:
        case ast.Constant(int() | float() as value):
            return float(value)
        case ast.Name(name):
            return symbols[name]
        case ast.BinOp(left, operation, right):
            return _OPERATORS[type(operation)](_evaluate_node(left, symbols), _evaluate_node(right, symbols))
        case ast.Call(ast.Name("sqrt"), [argument], []):
            return math.sqrt(_evaluate_node(argument, symbols))
    raise ValueError(f"Unsupported syntax: {type(node).__name__}.")


def evaluate_calculation(text: str, symbols: Mapping[str, float]) -> float:
    """Read a number, or a calculation such as √(κ·1² + 0²). The text is parsed, never run."""
    with suppress(ValueError):
        return parse_number(text)
    source = re.sub(r"sqrt\s*([\d.]+|kappa)", r"sqrt(\1)", text.strip().lower().translate(_SPELLINGS))
    if len(source) <= _MAX_LENGTH:
        with suppress(SyntaxError, ValueError, KeyError, ArithmeticError):
            return _evaluate_node(ast.parse(source, mode="eval").body, symbols)
    raise ValueError(f"“{text.strip()[:40]}” is not a number. Type something like 0.67, 2/3 or sqrt(100*1 + 0).")


def parse_groups(text: str | list[str], names: Sequence[str]) -> list[list[str]]:
    """Read names such as "A, B; C D" or "{A,B} {C,D}", in any letter case. Empty groups are dropped.

    A list, as older stored answers are, is one group.
    """
    if isinstance(text, list):
        return [text]
    by_spelling = {name.casefold(): name for name in reversed(names)} | {name: name for name in names}
    alternatives = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    groups: list[list[str]] = [[]]
    # A filler word comes first, or "and" would be the points A, N and D. A name that is a word itself wins.
    words = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True) if len(name) > 2) or "(?!)"
    for match in re.finditer(f"((?i:{words}))|({_GROUP_END})|{_FILLER}|((?i:{alternatives}))|(.)", text):
        if name := match[1] or match[3]:
            groups[-1].append(by_spelling.get(name) or by_spelling.get(name.casefold(), name))
        elif match[2]:
            groups.append([])
        elif match[4]:
            raise ValueError(f"There is no point's name at “{text[match.start() :][:20]}”.")
    return [group for group in groups if group]
