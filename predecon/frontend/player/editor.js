/** The tools that change points. An edit shows at once, and a dragged point is clustered while it moves. */
import { readChoice, writeChoice } from "../common/choices.js";
import { createButton, createElement, createGroup, setEnabled, setPressed } from "../common/dom.js";
import { clampToView, createPanGesture, findPointsNear } from "../plot/pointer.js";
import { clamp, computeGridStep, getCoordinates, interpolate, isInView } from "../plot/viewport.js";

/** @import { Board } from "../plot/board.js" */
/** @import { WorkspaceClient } from "../protocol/client.js" */

const TOOL_HINTS = {
  Add: "Click to add a point",
  Move: "Drag a point",
  Erase: "Click or sweep over points",
  Spray: "Hold and sweep to spray a cloud",
  Line: "Drag to draw a line of points",
};
const SPRAY_PIXELS = 16;
const LINE_SPACING_PIXELS = 12;
const PENDING_DELAY_MILLISECONDS = 100; // a placeholder that is painted at once would delay a fast result
const OCCUPIED_PIXELS = 4; // no point is added this close to another
const MAGNET_PIXELS = 7;

/**
 * @param {RenderContext} context
 * @param {Pair} coordinates
 * @param {boolean} snaps To the grid. Otherwise to about a pixel, so that coordinates stay short.
 * @returns {Pair} Coordinates inside the view.
 */
export function roundCoordinates(context, coordinates, snaps) {
  const { view } = context;
  const step = snaps ? computeGridStep(context) : 10 ** Math.floor(Math.log10(2 * view.unit));
  return clampToView(view, coordinates).map((value, axis) => {
    const [low, high] = axis ? view.y : view.x;
    const multiple = clamp(Math.round(value / step), Math.ceil(low / step), Math.floor(high / step));
    return Number((multiple * step).toPrecision(15)) + 0;
  });
}

/**
 * @param {RenderContext} context
 * @param {Pair} coordinates
 * @returns {Pair} A node of the grid if one is near, so that a tie can be restored by hand.
 */
export function roundWithMagnet(context, coordinates) {
  const [x, y] = roundCoordinates(context, coordinates, true);
  const isNear = Math.hypot(x - coordinates[0], y - coordinates[1]) < MAGNET_PIXELS * context.view.unit;
  return isNear ? [x, y] : roundCoordinates(context, coordinates, false);
}

export class Editor {
  /** @type {string | null} Null while the tools are hidden. */
  #tool = null;
  /** @type {Protocol.AddPoints | Protocol.ErasePoints | null} The edit under the pointer. */
  #draft = null;
  #snapsByDefault = false;
  #board;
  #client;

  toggle = createButton("Edit", () => this.#selectTool(this.#tool ? null : "Add"), {
    hint: "Add, move and erase points",
  });
  #tools = Object.entries(TOOL_HINTS).map(([tool, hint]) => createButton(tool, () => this.#selectTool(tool), { hint }));
  #snapButton = createButton("Snap", () => this.#setSnap(!this.#snaps), { hint: "Snap to the grid" });
  undoButton = createButton("Undo", () => this.#client.sendCommand({ type: "undo" }), {
    icon: "undo",
    hint: "Undo (Ctrl+Z)",
  });
  redoButton = createButton("Redo", () => this.#client.sendCommand({ type: "redo" }), {
    icon: "redo",
    hint: "Redo (Ctrl+Shift+Z)",
  });
  #clearButton = createButton("Clear", () => this.#client.sendCommand({ type: "clear_points" }), {
    hint: "Remove all points",
  });
  root = createElement(
    "div",
    { class: "lab-toolbar lab-editor" },
    createGroup("Tool", ...this.#tools),
    createGroup("Changes", this.#snapButton, this.undoButton, this.redoButton, this.#clearButton),
  );

  /**
   * @param {Board} board
   * @param {WorkspaceClient} client
   * @param {AbortSignal} signal
   */
  constructor(board, client, signal) {
    this.#board = board;
    this.#client = client;
    const note = createElement("span", { class: "lab-note" }, "Edit these points under Points, below the panels.");
    this.root.append(note);
    const updateButtons = () => {
      note.hidden = this.#isPlanar;
      for (const button of [...this.#tools, this.#snapButton]) button.hidden = !this.#isPlanar;
      setEnabled(this.undoButton, Boolean(client.scene?.canUndo) || client.pendingCommands.length > 0);
      setEnabled(this.redoButton, Boolean(client.scene?.canRedo) || client.pendingCommands.length > 0);
    };
    client.addListener("scene", updateButtons, signal);
    client.addListener("pending", updateButtons, signal);
    updateButtons();
    this.#selectTool(readChoice("tool", null));
  }

  /** A pointer gives only two coordinates. */
  get #isPlanar() {
    return (this.#client.scene?.dimension ?? 2) === 2;
  }

  get #snaps() {
    return readChoice("snap", this.#snapsByDefault);
  }

  /**
   * @param {Protocol.PointsPayload} points
   * @param {boolean} isNewScene
   */
  update(points, isNewScene) {
    if (isNewScene) this.#snapsByDefault = points.isIntegerGrid;
    setPressed(this.#snapButton, this.#snaps);
    setEnabled(this.#clearButton, points.x.length > 0);
    if (!points.x.length && this.#tool !== "Spray" && this.#tool !== "Line") this.#selectTool("Add");
  }

  /** @param {string | null} tool */
  #selectTool(tool) {
    this.#tool = tool;
    writeChoice("tool", tool);
    this.root.hidden = !tool;
    this.#board.root.dataset.tool = tool ?? "";
    setPressed(this.toggle, Boolean(tool));
    for (const button of this.#tools) setPressed(button, button.textContent === tool);
  }

  /** @param {boolean} snaps */
  #setSnap(snaps) {
    writeChoice("snap", snaps);
    setPressed(this.#snapButton, snaps);
  }

  /** @returns {Omit<Decoration, "overlays">} The edits that the workspace has not answered yet. */
  listPendingEdits() {
    const commands = [...this.#client.pendingCommands.map(({ command }) => command), this.#draft];
    return {
      addedCoordinates: commands.flatMap((command) => (command?.type === "add_points" ? command.coordinates : [])),
      erasedCoordinates: commands.flatMap((command) => (command?.type === "erase_points" ? command.coordinates : [])),
    };
  }

  /**
   * @param {RenderContext} context
   * @param {Pair} start
   * @param {boolean} isTouch
   * @returns {Gesture | null} Null where the pointer inspects or pans.
   */
  beginGesture(context, start, isTouch) {
    const [grabbed] = findPointsNear(context, start, isTouch ? 22 : 14);
    const tool = this.#isPlanar ? this.#tool : null;
    if (tool === "Move" && grabbed !== undefined) return this.createMoveGesture(context, grabbed);
    if (tool === "Spray") return this.#createSprayGesture(context, start);
    if (tool === "Line")
      return this.#createDraftGesture(start, true, (end) =>
        this.#createAddition(context, this.#listLinePoints(context, start, end)),
      );
    if (tool === "Erase") return this.#createEraseGesture(context, start);
    if (tool !== "Add") return null;
    const add = (/** @type {Pair} */ coordinates) =>
      this.#commit(this.#createAddition(context, [roundCoordinates(context, coordinates, this.#snaps)]));
    if (grabbed !== undefined && !isTouch) return this.createMoveGesture(context, grabbed, add);
    return createPanGesture(this.#board, start, add);
  }

  /**
   * @param {RenderContext} context
   * @param {number} point
   * @param {(coordinates: Pair) => void} [onClick]
   * @returns {Gesture}
   */
  createMoveGesture(context, point, onClick) {
    const client = this.#client;
    const origin = getCoordinates(context.points, point);
    let target = origin;
    /** @param {boolean} isFinal */
    const sendMove = (isFinal) =>
      client.sendCommand({ type: "move_point", origin, target, isFinal }, isFinal ? "" : "move");
    const finish = () => {
      if (client.drag) sendMove(true);
      client.setDrag(null);
    };
    return {
      claimsTouch: true,
      drag: (coordinates) => {
        if (!client.drag) client.setDrag({ shape: context.points.isSmall ? "ellipse" : null });
        const next = this.#tool
          ? roundCoordinates(context, coordinates, this.#snaps)
          : roundWithMagnet(context, coordinates);
        const isOccupied = findPointsNear(context, next, 0).some((other) => other !== point);
        if (isOccupied || String(next) === String(target)) return;
        target = next;
        sendMove(false);
      },
      end: (coordinates, wasDragged) => (wasDragged ? finish() : onClick?.(coordinates)),
      cancel: () => {
        target = origin;
        finish();
      },
    };
  }

  /**
   * @param {RenderContext} context
   * @param {Pair[]} candidates
   * @returns {Protocol.AddPoints} Those that would not hide behind another point.
   */
  #createAddition(context, candidates) {
    const pending = this.#client.pendingCommands.flatMap(({ command }) =>
      command.type === "add_points" ? command.coordinates : [],
    );
    const pixels = this.#snaps || !context.points.isSmall ? 1 : OCCUPIED_PIXELS;
    /** @param {Pair} candidate */
    const isFree = (candidate) =>
      !findPointsNear(context, candidate, pixels).length &&
      pending.every(([x, y]) => Math.hypot(x - candidate[0], y - candidate[1]) > pixels * context.view.unit);
    return { type: "add_points", coordinates: candidates.filter(isFree) };
  }

  /** @param {Protocol.AddPoints | Protocol.ErasePoints | null} command */
  #commit(command) {
    if (command?.coordinates.length) this.#client.sendCommand(command);
    if (this.#draft) this.#setDraft(null);
    else setTimeout(() => this.#board.redraw(), PENDING_DELAY_MILLISECONDS);
  }

  /** @param {Protocol.AddPoints | Protocol.ErasePoints | null} draft */
  #setDraft(draft) {
    this.#draft = draft;
    this.#board.redraw();
  }

  /**
   * @param {Pair} start
   * @param {boolean} claimsTouch
   * @param {(coordinates: Pair, isDragged: boolean) => Protocol.AddPoints | Protocol.ErasePoints} buildDraft
   * @returns {Gesture}
   */
  #createDraftGesture(start, claimsTouch, buildDraft) {
    this.#setDraft(buildDraft(start, false));
    return {
      claimsTouch,
      drag: (coordinates) => this.#setDraft(buildDraft(coordinates, true)),
      end: () => this.#commit(this.#draft),
      cancel: () => this.#setDraft(null),
    };
  }

  /**
   * @param {RenderContext} context
   * @param {Pair} start
   */
  #createEraseGesture(context, start) {
    /** @type {Set<number>} */
    const erased = new Set();
    return this.#createDraftGesture(start, false, (coordinates, isDragged) => {
      for (const point of findPointsNear(context, coordinates).slice(0, isDragged ? undefined : 1)) erased.add(point);
      return { type: "erase_points", coordinates: [...erased].map((point) => getCoordinates(context.points, point)) };
    });
  }

  /**
   * @param {RenderContext} context
   * @param {Pair} start
   */
  #createSprayGesture(context, start) {
    /** @type {Pair[]} */
    const sprayed = [];
    const drawOffset = () =>
      (Math.random() + Math.random() + Math.random() - 1.5) * 2 * SPRAY_PIXELS * context.view.unit;
    return this.#createDraftGesture(start, true, (coordinates, isDragged) => {
      const drops = Array.from({ length: isDragged ? 1 : 8 }, () => coordinates.map((value) => value + drawOffset()));
      sprayed.push(
        ...drops.filter((drop) => isInView(context.view, drop)).map((drop) => roundCoordinates(context, drop, false)),
      );
      return { type: "add_points", coordinates: sprayed };
    });
  }

  /**
   * @param {RenderContext} context
   * @param {Pair} start
   * @param {Pair} end
   * @returns {Pair[]}
   */
  #listLinePoints(context, start, end) {
    const [from, to] = [start, end].map((coordinates) => roundCoordinates(context, coordinates, this.#snaps));
    const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    const gapCount = Math.round(
      length / (this.#snaps ? computeGridStep(context) : LINE_SPACING_PIXELS * context.view.unit),
    );
    return Array.from({ length: gapCount + 1 }, (_, index) =>
      roundCoordinates(
        context,
        from.map((value, axis) => interpolate(value, to[axis], index / (gapCount || 1))),
        this.#snaps,
      ),
    );
  }
}
