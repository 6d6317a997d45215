"""Undo and redo."""

from dataclasses import dataclass, replace

from predecon.data.scene import Scene
from predecon.workspace.loading import TableSource

_MAX_STEPS = 200
_MAX_STORED_POINTS = 1_000_000


@dataclass(frozen=True)
class Revision:
    scene: Scene
    load_sequence: int = 0  # of the command that loaded the scene; edits keep it
    lineage_sequence: int = 0  # of the command that loaded or cleared the points
    source: TableSource | None = None  # the table that the points were read from


class UndoHistory:
    def __init__(self) -> None:
        self.past: list[Revision] = []
        self.future: list[Revision] = []

    def record(self, revision: Revision) -> None:
        """Record the revision that a change is about to replace."""
        self.past.append(revision)
        self.future.clear()
        while len(self.past) > _MAX_STEPS or sum(len(old.scene.dataset) for old in self.past) > _MAX_STORED_POINTS:
            del self.past[0]

    def undo(self, current: Revision) -> Revision:
        return _move_revision(current, self.past, self.future)

    def redo(self, current: Revision) -> Revision:
        return _move_revision(current, self.future, self.past)


def _move_revision(current: Revision, source: list[Revision], target: list[Revision]) -> Revision:
    """Undoing an edit keeps the current parameters. Undoing a load restores the earlier ones."""
    if not source:
        return current
    target.append(current)
    restored = source.pop()
    if restored.load_sequence == current.load_sequence:
        return replace(restored, scene=current.scene.with_dataset(restored.scene.dataset))
    return replace(restored, scene=replace(restored.scene, step="end"))
