"""Validating parsed JSON against dataclasses, with cattrs. An error names the field."""

import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

import cattrs
from cattrs.cols import list_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn

type _Hook = Callable[[Any, Any], Any]


_TYPE_NAMES = {str: "a string", int: "an integer", float: "a number", bool: "true or false"}


class _TypeMismatch(TypeError):
    def __init__(self, expected: str, value: object) -> None:
        super().__init__(f"must be {expected}, got {'null' if value is None else type(value).__name__}")


def _require_type(types: tuple[type, ...], expected: str, hook: _Hook = lambda value, _: value) -> _Hook:
    """By default cattrs coerces, for example a string into a list of characters."""

    def structure(value: Any, annotation: Any) -> Any:
        if type(value) not in types:
            raise _TypeMismatch(expected, value)
        if type(value) is str and not value.isascii() and re.search("[\ud800-\udfff]", value):
            raise _TypeMismatch("valid Unicode", value)
        return hook(value, annotation)

    return structure


def to_camel_case(name: str) -> str:
    return re.sub(r"_(\w)", lambda match: match[1].upper(), name)


def create_converter(rename: Callable[[str], str] = str) -> cattrs.Converter:
    """Return a converter that coerces nothing. `rename` maps a dataclass field's name to its JSON key."""
    converter = cattrs.Converter()
    for primitive in str, int, bool:
        converter.register_structure_hook(primitive, _require_type((primitive,), _TYPE_NAMES[primitive]))
    converter.register_structure_hook(float, _require_type((int, float), _TYPE_NAMES[float]))

    def make_record_hook(record_type: Any) -> _Hook:
        keys: dict[str, Any] = {item.name: cattrs.override(rename=rename(item.name)) for item in fields(record_type)}
        return _require_type((dict,), "an object", make_dict_structure_fn(record_type, converter, **keys))

    converter.register_structure_hook_factory(is_dataclass, make_record_hook)
    converter.register_structure_hook_factory(
        lambda annotation: getattr(annotation, "__origin__", None) is list,
        lambda annotation: _require_type((list,), "a list", list_structure_factory(annotation, converter)),
    )
    converter.register_structure_hook_factory(
        lambda annotation: getattr(annotation, "__origin__", None) is dict,
        lambda annotation: _require_type((dict,), "an object", mapping_structure_factory(annotation, converter)),
    )
    return converter


def _describe_error(error: BaseException, _: object) -> str:
    if isinstance(error, _TypeMismatch):
        return str(error)
    return "is missing" if isinstance(error, KeyError) else "has an invalid value"


_CONVERTER = create_converter()


def validate[Record](data: object, record_type: type[Record], converter: cattrs.Converter = _CONVERTER) -> Record:
    """Return `data` as an instance of record_type, or raise a ValueError that names the first invalid field."""
    try:
        return converter.structure(data, record_type)
    except _TypeMismatch as error:
        raise ValueError(f"the content {error}.") from None
    except cattrs.BaseValidationError as error:
        problem, _, path = cattrs.transform_error(error, format_exception=_describe_error)[0].rpartition(" @ $")
        raise ValueError(f"field '{path.removeprefix('.')[:60]}' {problem}.") from None
