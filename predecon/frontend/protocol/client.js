/**
 * The frontend's end of the protocol, for any transport. Each command has a sequence number and is kept until the
 * workspace acknowledges it, so a slow or dropped connection loses none, and none is applied twice.
 */

/**
 * @typedef {object} ViewListener
 * @property {Protocol.ViewRequest} request
 * @property {(payload: any, points: Protocol.PointsPayload) => void} onPayload
 * @property {(message: string) => void} [onError]
 * @property {() => boolean} [isLive] Whether the view is computed during a drag.
 */

/**
 * @typedef {object} ClientEvents
 * @property {{scene: Protocol.SceneUpdate, isNewLineage: boolean}} scene
 * @property {null} pending A command was queued.
 * @property {null} drag A drag began or ended.
 * @property {null} step
 * @property {null} navigation A page was left.
 * @property {Protocol.ProgressUpdate | null} progress
 * @property {string} error
 * @property {boolean} connection
 */

export class WorkspaceClient {
  /** @type {Protocol.SceneUpdate | null} */
  scene = null;
  /** @type {Protocol.NumberedCommand[]} The commands that are not acknowledged yet. */
  pendingCommands = [];
  /** The step that the player is on. Loading a scene sets it. */
  position = { tick: 0, step: "end" };
  loadCount = 0;
  /** @type {{shape: "ball" | "ellipse" | null} | null} What to draw for the control that is held. */
  drag = null;

  #events = new EventTarget();
  /** @type {((message: Protocol.Message) => void) | null} */
  #transmit = null;
  /** @type {Map<string, ViewListener>} */
  #views = new Map();
  /** @type {Protocol.PointsPayload | null} */
  #points = null;
  #packedPoints = "";
  #lastViewId = 0;
  #lastSequence = 0;
  #transmittedSequence = 0;
  #lastCoalescingKey = "";
  #isBusy = false;
  #hasChanges = false;

  /**
   * @template {keyof ClientEvents} Name
   * @param {Name} name
   * @param {(detail: ClientEvents[Name]) => void} listener
   * @param {AbortSignal} [signal]
   */
  addListener(name, listener, signal) {
    this.#events.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /**
   * @template {keyof ClientEvents} Name
   * @param {Name} name
   * @param {ClientEvents[Name]} detail
   */
  emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** The acknowledged settings with all pending changes, so never older than the user's last input. */
  get settings() {
    const changes = this.pendingCommands.map(({ command }) =>
      command.type === "set_settings" ? command.settings : {},
    );
    return /** @type {Record<string, string>} */ (Object.assign({}, this.scene?.settings, ...changes));
  }

  /** @param {(message: Protocol.Message) => void} transmit */
  connect(transmit) {
    this.#transmit = transmit;
    this.#transmittedSequence = 0;
    this.#isBusy = false;
    this.#hasChanges = true;
    this.#flush();
    this.emit("connection", true);
  }

  disconnect() {
    this.#transmit = null;
    this.emit("progress", null);
    this.emit("connection", false);
  }

  /**
   * @param {Protocol.Command} command
   * @param {string} [coalescingKey] The command replaces an untransmitted one that has the same key.
   */
  sendCommand(command, coalescingKey = "") {
    const last = this.pendingCommands.at(-1);
    const isUntransmitted = last && this.#transmit && last.sequence > this.#transmittedSequence;
    if (isUntransmitted && coalescingKey && coalescingKey === this.#lastCoalescingKey) this.pendingCommands.pop();
    this.pendingCommands.push({ sequence: ++this.#lastSequence, command });
    this.#lastCoalescingKey = coalescingKey;
    this.emit("pending", null);
    this.#scheduleFlush();
  }

  /** @param {Record<string, string>} settings */
  setSettings(settings) {
    this.sendCommand({ type: "set_settings", settings }, this.drag ? Object.keys(settings).join() : "");
  }

  /**
   * While there is a drag, one message is in flight at a time, and only live views are computed.
   * @param {WorkspaceClient["drag"]} drag
   */
  setDrag(drag) {
    if (!drag && !this.drag) return;
    this.drag = drag;
    this.emit("drag", null);
    if (!drag) this.#scheduleFlush();
  }

  /**
   * @param {number} tick
   * @param {string} step
   */
  setPosition(tick, step) {
    this.position = { tick, step };
    this.emit("step", null);
  }

  /**
   * The workspace answers now, and again after each change.
   * @template {Protocol.ViewRequest} Request
   * @param {Request} request
   * @param {(payload: Protocol.PayloadByRequest[Request["type"]], points: Protocol.PointsPayload) => void} onPayload
   * @param {{signal: AbortSignal} & Pick<ViewListener, "onError" | "isLive">} options
   * @returns {(request: Extract<Protocol.ViewRequest, {type: Request["type"]}>) => void} Replaces the request.
   */
  subscribe(request, onPayload, { signal, ...options }) {
    const id = String(++this.#lastViewId);
    /** @type {ViewListener} */
    const listener = { request, onPayload, ...options };
    this.#views.set(id, listener);
    signal.addEventListener("abort", () => {
      this.#views.delete(id);
      this.#scheduleFlush();
    });
    this.#scheduleFlush();
    return (next) => {
      listener.request = next;
      this.#scheduleFlush();
    };
  }

  /**
   * @template {Protocol.ViewRequest} Request
   * @param {Request} request
   * @returns {Promise<Protocol.PayloadByRequest[Request["type"]] | null>} Null after an error, which has been
   * reported.
   */
  requestOnce(request) {
    const abortController = new AbortController();
    return new Promise((resolve) => {
      /** @param {string} message */
      const onError = (message) => {
        this.emit("error", message);
        resolve(null);
      };
      this.subscribe(request, resolve, { signal: abortController.signal, onError });
    }).finally(() => abortController.abort());
  }

  /** @param {Protocol.Update} update */
  receiveUpdate(update) {
    if (update.type === "scene") this.#receiveScene(update);
    else if (update.type === "points") this.#points = update.points;
    else if (update.type === "view") this.#receiveView(update);
    else {
      // After a progress report, the next message cancels the slow computation.
      this.#isBusy = false;
      this.emit("progress", update.type === "progress" ? update : null);
      this.#flush();
    }
  }

  /** @param {Protocol.SceneUpdate} scene */
  #receiveScene(scene) {
    const acknowledged = this.scene?.sequence ?? 0;
    this.scene = scene;
    this.pendingCommands = this.pendingCommands.filter(({ sequence }) => sequence > scene.sequence);
    this.#packedPoints = scene.storedDataset?.packed ?? this.#packedPoints;
    if (scene.loadSequence > acknowledged) {
      this.loadCount++;
      this.position = { tick: scene.tick, step: scene.step };
    }
    this.emit("scene", { scene, isNewLineage: scene.lineageSequence > acknowledged });
  }

  /** @param {Protocol.ViewUpdate} update */
  #receiveView({ viewId, payload, error }) {
    const listener = this.#views.get(viewId);
    if (error && listener?.onError) listener.onError(error);
    else if (error) this.emit("error", error);
    else if (this.#points) listener?.onPayload(payload, this.#points);
  }

  #scheduleFlush() {
    this.#hasChanges = true;
    queueMicrotask(() => this.#flush());
  }

  #flush() {
    if (!this.#transmit || !this.#hasChanges || (this.drag && this.#isBusy)) return;
    const commands = this.pendingCommands.filter(({ sequence }) => sequence > this.#transmittedSequence);
    if (this.scene && !this.#transmittedSequence) {
      // A workspace that still exists has applied this sequence number and ignores it. A new one gets the scene.
      const { sequence, query, datasetKey } = this.scene;
      const packedPoints = query.kept === datasetKey ? this.#packedPoints : "";
      commands.unshift({ sequence, command: { type: "open_link", query, packedPoints } });
    }
    const entries = [...this.#views];
    const views = Object.fromEntries(entries.map(([id, { request }]) => [id, request]));
    const pausedViews = this.drag ? entries.filter(([, { isLive }]) => !isLive?.()).map(([id]) => id) : [];
    this.#transmittedSequence = this.#lastSequence;
    this.#hasChanges = false;
    this.#isBusy = true;
    // Each file or image ends a message, because two together could exceed the size limit.
    do {
      const end = commands.findIndex(({ command }) => "base64" in command) + 1 || commands.length;
      this.#transmit({ commands: commands.splice(0, end), views, pausedViews });
    } while (commands.length);
  }
}
