import json

import pytest

from predecon.paths import SITE_DIRECTORY
from predecon.workspace.commands import Command, MovePoint
from predecon.workspace.protocol import NumberedCommand, decode_message, list_union_members
from predecon.workspace.requests import ViewRequest
from predecon.workspace.typescript import TYPES_PATH, generate_types


def test_generated_types_are_current():
    assert TYPES_PATH.read_text("utf-8") == generate_types(), "Run `make types`."


def test_message_is_decoded_into_typed_commands():
    command = {"type": "move_point", "origin": [1, 5], "target": [1.5, 6], "isFinal": True}
    message = decode_message(json.dumps({"commands": [{"sequence": 3, "command": command}], "pausedViews": ["1"]}))
    assert message.commands == [
        NumberedCommand(sequence=3, command=MovePoint(origin=[1, 5], target=[1.5, 6], is_final=True))
    ]
    assert message.paused_views == ["1"]


def test_invalid_message_error_names_field():
    with pytest.raises(ValueError, match=r"field 'commands\[0\].command.index' must be an integer, got str"):
        decode_message('{"commands": [{"sequence": 1, "command": {"type": "delete_row", "index": "0"}}]}')


def test_manual_lists_every_command_and_request():
    text = (SITE_DIRECTORY / "docs" / "architecture.md").read_text("utf-8")
    members = [*list_union_members(Command), *list_union_members(ViewRequest)]
    assert [member.type for member in members if f"`{member.type}`" not in text] == []
