"""The commands that change a workspace. Coordinates are [x, y] in the data's units."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class OpenLink:
    type: Literal["open_link"] = "open_link"
    query: dict[str, str]
    packed_points: str = ""  # from the browser's storage, for a query that has `kept`


@dataclass(frozen=True, kw_only=True)
class SetSettings:
    type: Literal["set_settings"] = "set_settings"
    settings: dict[str, str]  # by the names that Scene.with_option takes


@dataclass(frozen=True, kw_only=True)
class PickValue:
    """A click on the k-distance chart or the variance chart."""

    type: Literal["pick_value"] = "pick_value"
    parameter: Literal["eps", "delta"]
    value: float


@dataclass(frozen=True, kw_only=True)
class LoadFile:
    type: Literal["load_file"] = "load_file"
    name: str
    base64: str


@dataclass(frozen=True, kw_only=True)
class SetColumns:
    type: Literal["set_columns"] = "set_columns"
    columns: dict[str, str]  # values of the Load pane's fields


@dataclass(frozen=True, kw_only=True)
class AddPoints:
    type: Literal["add_points"] = "add_points"
    coordinates: list[list[float]]


@dataclass(frozen=True, kw_only=True)
class ErasePoints:
    type: Literal["erase_points"] = "erase_points"
    coordinates: list[list[float]]


@dataclass(frozen=True, kw_only=True)
class MovePoint:
    """Until `is_final`, the move is only shown. `origin` is where the drag began."""

    type: Literal["move_point"] = "move_point"
    origin: list[float]
    target: list[float]
    is_final: bool


@dataclass(frozen=True, kw_only=True)
class SetCell:
    type: Literal["set_cell"] = "set_cell"
    index: int
    column: str
    text: str


@dataclass(frozen=True, kw_only=True)
class AppendRow:
    type: Literal["append_row"] = "append_row"
    cells: dict[str, str]  # by column


@dataclass(frozen=True, kw_only=True)
class DeleteRow:
    type: Literal["delete_row"] = "delete_row"
    index: int


@dataclass(frozen=True, kw_only=True)
class ClearPoints:
    type: Literal["clear_points"] = "clear_points"


@dataclass(frozen=True, kw_only=True)
class Undo:
    type: Literal["undo"] = "undo"


@dataclass(frozen=True, kw_only=True)
class Redo:
    type: Literal["redo"] = "redo"


@dataclass(frozen=True, kw_only=True)
class AddGifFrame:
    type: Literal["add_gif_frame"] = "add_gif_frame"
    is_first: bool
    base64: str  # a PNG
    milliseconds: int


type EditCommand = AddPoints | ErasePoints | MovePoint | SetCell | AppendRow | DeleteRow
type Command = (
    OpenLink | SetSettings | PickValue | LoadFile | SetColumns | EditCommand | ClearPoints | Undo | Redo | AddGifFrame
)
