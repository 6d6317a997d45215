"""Generating the frontend's types from the protocol's dataclasses: `python -m predecon.workspace.typescript`."""

import json
import textwrap
from collections.abc import Sequence
from dataclasses import MISSING, fields, is_dataclass
from types import NoneType
from typing import Any, Literal, TypeAliasType, Union, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from predecon.data.serialization.schema import to_camel_case
from predecon.view.exports.assets import FRONTEND_DIRECTORY
from predecon.view.exports.offline import Recording
from predecon.workspace.protocol import Message, RecordedScene, SiteManifest, Update, list_union_members
from predecon.workspace.requests import ViewRequest
from predecon.workspace.views import HANDLERS

TYPES_PATH = FRONTEND_DIRECTORY / "protocol" / "types.d.ts"
_PRIMITIVES = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    bytes: "Uint8Array<ArrayBuffer>",
    NoneType: "null",
    Any: "any",
    object: "unknown",
}
_ARRAYS = {np.float64: "Float64Array", np.float32: "Float32Array", np.uint8: "Uint8Array", np.bool_: "Uint8Array"}


class _Declarations:
    def __init__(self) -> None:
        self.by_name: dict[str, str] = {}

    def _declare_interface(self, record_type: Any, is_input: bool) -> str:
        lines = []
        hints = get_type_hints(record_type)
        for item in fields(record_type):
            has_default = item.default is not MISSING or item.default_factory is not MISSING
            optional = "?" if is_input and has_default and item.name != "type" else ""
            lines.append(f"  {to_camel_case(item.name)}{optional}: {self.translate(hints[item.name], is_input)};\n")
        return f"interface {record_type.__name__} {{\n{''.join(lines)}}}"

    def translate(self, annotation: Any, is_input: bool) -> str:
        """Return the TypeScript type. In the frontend's input to Python, fields with a default are optional."""
        origin = get_origin(annotation)
        arguments = get_args(annotation)
        if isinstance(annotation, TypeAliasType) or is_dataclass(annotation):
            name = annotation.__name__  # type: ignore[union-attr]
            if name not in self.by_name and isinstance(annotation, TypeAliasType):
                self.by_name[name] = f"type {name} = {self.translate(annotation.__value__, is_input)};"
            elif name not in self.by_name:
                self.by_name[name] = self._declare_interface(annotation, is_input)
            return str(name)
        if origin in (NDArray, np.ndarray):
            dtype = get_args(arguments[-1])[0] if get_args(arguments[-1]) else arguments[-1]
            return _ARRAYS.get(dtype, "IntegerArray")
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        members = [self.translate(argument, is_input) for argument in arguments]
        if origin is Union:
            return " | ".join(dict.fromkeys(members))
        if origin in (list, Sequence):
            return f"Array<{members[0]}>"
        if origin is dict:
            return f"Record<{', '.join(members)}>"
        return _PRIMITIVES[annotation]


def generate_types() -> str:
    declarations = _Declarations()
    declarations.translate(Message, is_input=True)
    for output in Update, Recording, RecordedScene, SiteManifest:
        declarations.translate(output, is_input=False)
    payloads = "".join(
        f"  {request.type}: {declarations.translate(get_type_hints(HANDLERS[request])['return'], is_input=False)};\n"
        for request in list_union_members(ViewRequest)
    )
    parts = [
        "type IntegerArray = Uint8Array | Int16Array | Int32Array;",
        *declarations.by_name.values(),
        f"interface PayloadByRequest {{\n{payloads}}}",
    ]
    body = textwrap.indent("\n\n".join(parts), "  ")
    return (
        "// Generated from the Python dataclasses by `make types`. "
        f"Do not edit.\ndeclare namespace Protocol {{\n{body}\n}}\n"
    )


if __name__ == "__main__":
    TYPES_PATH.write_text(generate_types(), "utf-8")
