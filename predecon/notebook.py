"""The player in a notebook."""

import base64
import secrets
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from IPython.display import display
from markupsafe import Markup
from numpy.typing import ArrayLike
from traitlets import Unicode

from predecon.core.parameters import DEFAULT_KAPPA, Parameters
from predecon.core.run import Run
from predecon.data.dataset import DEFAULT_PLANE, Dataset
from predecon.data.limits import check_screen_limits
from predecon.data.projection import Projection
from predecon.data.scene import Scene
from predecon.data.settings import Settings
from predecon.view.exports.assets import PAGE_STYLES, PLOTLY_NAME, bundle_modules, list_scripts, read_styles
from predecon.view.exports.offline import write_offline_player
from predecon.view.exports.still import render_still
from predecon.workspace.endpoint import answer_message
from predecon.workspace.history import Revision
from predecon.workspace.state import WorkspaceState
from predecon.workspace.workspace import Workspace


class Player(AnyWidget):
    """Shows itself in a notebook. `runs` holds the results, DBSCAN's first, and follows the changes made there."""

    _esm = list_scripts()["hosts/notebook-loader.js"].read_text("utf-8")
    still_id = Unicode().tag(sync=True)  # a live view hides the picture that has this id

    def __init__(self, scene: Scene) -> None:
        super().__init__(still_id=secrets.token_hex(8))
        self._state = WorkspaceState()
        self._state.revision = Revision(scene)
        self._workspaces: dict[str, Workspace] = {}  # by view
        self.on_msg(self._receive)

    @property
    def runs(self) -> list[Run]:
        return self._state.get_comparison().runs

    def save(self, path: str | PathLike[str]) -> None:
        """Write the offline player."""
        html = write_offline_player(self._state.get_comparison(), colorings=self._state.get_colorings())
        Path(path).write_text(html, "utf-8")

    def _receive(self, widget: Player, message: dict[str, Any], buffers: object) -> None:
        """Each view has its own workspace, which starts from the scene that was changed last."""
        view_id = message["viewId"]
        match message["type"]:
            case "open":
                self._workspaces[view_id] = Workspace([self._state.scene])
                self._send_welcome(view_id, message["needsAssets"])
            case "close":
                self._workspaces.pop(view_id, None)
            case "message" if workspace := self._workspaces.get(view_id):
                sequence = workspace.sequence
                for update in answer_message(workspace, message["text"]):
                    self.send({"type": "update", "viewId": view_id}, [update])
                if workspace.sequence != sequence:
                    self._state = workspace.state

    def _send_welcome(self, view_id: str, needs_assets: bool) -> None:
        """A message, unlike a widget's state, is never saved in the notebook."""
        message: dict[str, Any] = {"type": "welcome", "viewId": view_id}
        buffers = []
        if needs_assets:
            modules = list(bundle_modules("hosts/notebook.js").items())
            message["assets"] = {"styles": str(read_styles(*PAGE_STYLES, "notebook")), "modules": modules}
            buffers.append(list_scripts()[PLOTLY_NAME].read_bytes())
        self.send(message, buffers)

    def _ipython_display_(self) -> None:
        """The picture is an output of its own, because a viewer without a kernel shows no fallback for a widget."""
        png = base64.b64encode(render_still(self._state.get_comparison())).decode()
        image = Markup('<img class="lab-still-{}" alt="{}" src="data:image/png;base64,{}">')
        html = str(image.format(self.still_id, repr(self), png))
        display({"text/html": html, "image/png": png, "text/plain": repr(self)}, raw=True)
        view = {"model_id": self.model_id, "version_major": 2, "version_minor": 1}
        display({"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}, raw=True)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.runs))


def compare(
    points: ArrayLike,
    eps: float,
    minpts: int,
    delta: float | None = None,
    kappa: float = DEFAULT_KAPPA,
    max_pdim: int | None = None,
    *,
    metric: str = "euclidean",
    show: str = "both",
    names: Sequence[str] | None = None,
    plane: tuple[int, int] = DEFAULT_PLANE,
) -> Player:
    """Step through both algorithms on points of 2 to 32 attributes. Without a delta, DBSCAN is shown alone.

    `plane` holds the indices of the two attributes on screen. A data frame's column names become the axis titles.
    """
    dataset = Dataset.from_points(points, None if names is None else list(names))
    if hasattr(points, "columns") and all(isinstance(title, str) for title in points.columns):
        dataset = replace(dataset, axes=tuple(points.columns))
    if len(plane) != 2 or len(set(plane) & set(range(dataset.dimension))) != 2:
        raise ValueError(f"plane must be 2 different indices below {dataset.dimension}, got {plane!r}.")
    check_screen_limits(point_count=len(dataset))
    settings = Settings().with_changes(eps=eps, minpts=minpts, kappa=kappa, max_pdim=max_pdim, metric=metric, show=show)
    if delta is None and settings.show == "predecon":
        raise ValueError("PreDeCon needs a delta.")
    if settings.show != "dbscan":
        Parameters(eps, minpts, delta, metric=settings.metric)  # refuses PreDeCon with another metric
    settings = settings.with_changes(show="dbscan") if delta is None else settings.with_changes(delta=delta)
    return Player(Scene(dataset, settings, projection=Projection(plane=(int(plane[0]), int(plane[1])))))
