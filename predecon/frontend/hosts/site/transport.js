/** Answers from the site's recordings until the engine is ready, and for scenes that are too large for it. */
import { Timeline } from "../../player/timeline.js";
import { fetchPayload } from "./files.js";

/** @import { WorkspaceClient } from "../../protocol/client.js" */
/** @import { Engine } from "./engine.js" */

const STATIC_VIEWS = ["gallery", "lesson", "subspace_lesson"];

/** @param {Protocol.NumberedCommand} numbered */
const isEdit = ({ command }) => command.type !== "open_link" && command.type !== "set_settings";

/** @param {Protocol.ViewRequest} request */
const getViewName = (request) => (request.type === "pane" ? request.name : request.type);

/**
 * @param {Protocol.RecordingEntry} entry
 * @param {Record<string, string>} query
 */
const matchesQuery = ({ required, allowed }, query) =>
  Object.keys(required).every((name) => name in query) &&
  Object.entries(query).every(([name, text]) => name === "step" || name === "slide" || allowed[name] === text);

/**
 * @param {Protocol.RecordedScene} recording
 * @param {string | undefined} step
 * @returns {{step: string, tick: number}} The end, unless the step exists.
 */
function findPosition({ points, payloads }, step) {
  const timeline = new Timeline(/** @type {Protocol.TracePayload} */ (payloads.trace), points);
  for (let index = 0; step && index <= timeline.lastIndex; index++) {
    if (timeline.getName(index) === step) return { step, tick: timeline.getTick(index) };
  }
  return { step: "end", tick: timeline.trace.endTick };
}

export class SiteTransport {
  /** @type {Protocol.RecordedScene | undefined} The scene on screen, while it is a recorded one. */
  #recording;
  /** @type {Map<string, string>} The request that each view was last answered for. */
  #answered = new Map();
  #queue = Promise.resolve();
  #onEngineIdle = () => {};
  #client;
  #engine;
  #manifest;

  /**
   * @param {WorkspaceClient} client
   * @param {Engine} engine
   * @param {Protocol.SiteManifest} manifest
   */
  constructor(client, engine, manifest) {
    this.#client = client;
    this.#engine = engine;
    this.#manifest = manifest;
    const { maxLiveCoordinates: limit } = manifest;
    this.limitNote = `A recorded run. Changes and data exports need at most ${limit / 2} points in 2-D.`;
  }

  /** Connecting again makes the client send its scene, and every command that is still unanswered. */
  connect() {
    this.#client.connect((message) => {
      this.#queue = this.#queue
        .then(() => this.#route(message))
        .catch((error) => {
          this.#client.emit("error", `A file of this site could not be read: ${error.message}`);
          this.#client.receiveUpdate({ type: "idle" });
        });
    });
  }

  /** @param {Protocol.Update} update */
  receiveEngineUpdate(update) {
    if (update.type === "idle") this.#onEngineIdle();
    if (this.#recording) return;
    if (update.type === "scene") update.lectureLength = this.#manifest.lectureLength;
    this.#client.receiveUpdate(update);
  }

  /** @param {string} name */
  #fetchRecording(name) {
    return fetchPayload(`${this.#manifest.recordingDirectory}/${name}`);
  }

  /** @param {Protocol.Message} message */
  async #route({ commands = [], views = {}, pausedViews }) {
    const wasRecorded = Boolean(this.#recording);
    const linkIndex = commands.findLastIndex(({ command }) => command.type === "open_link");
    const link = commands[linkIndex]?.command;
    if (link?.type === "open_link") {
      await this.#applyWaitingEdits(commands.slice(0, linkIndex));
      await this.#openLink(link, commands[linkIndex].sequence);
    }
    const sceneViews = Object.entries(views).filter(([, request]) => !STATIC_VIEWS.includes(getViewName(request)));
    if (this.#engine.state === "ready" && !this.#recording) {
      const ownCommands = commands.slice(Math.max(linkIndex, 0));
      this.#engine.send({ commands: ownCommands, views: Object.fromEntries(sceneViews), pausedViews }, wasRecorded);
    } else this.#answerFromRecording(sceneViews);
    for (const [viewId, request] of Object.entries(views)) {
      const name = getViewName(request);
      if (STATIC_VIEWS.includes(name)) this.#answerOnce(viewId, request, await this.#fetchRecording(`${name}.bin`));
    }
  }

  /**
   * Edits that a later link replaces still reach the engine, so that the browser stores their points.
   * @param {Protocol.NumberedCommand[]} commands
   */
  async #applyWaitingEdits(commands) {
    if (this.#engine.state !== "ready" || this.#recording?.isLive === false || !commands.some(isEdit)) return;
    this.#recording = undefined;
    const { promise, resolve } = Promise.withResolvers();
    this.#onEngineIdle = () => resolve(undefined);
    this.#engine.send({ commands }, true);
    await promise;
  }

  /**
   * Replays the link's recording, or else prepares the link for the engine.
   * @param {Protocol.OpenLink} link
   * @param {number} sequence
   */
  async #openLink(link, sequence) {
    /** @param {Record<string, string>} query */
    const findEntry = (query) => this.#manifest.recordings.find((candidate) => matchesQuery(candidate, query));
    const exactEntry = findEntry(link.query);
    const presetEntry = link.query.dataset ? findEntry({ dataset: link.query.dataset }) : undefined;
    const entry = exactEntry ?? (presetEntry?.isLive ? undefined : presetEntry);
    const isReady = this.#engine.state === "ready";
    const hasWaitingEdits = this.#recording?.isLive !== false && this.#client.pendingCommands.some(isEdit);
    if (this.#engine.state === "loading" && hasWaitingEdits) return;
    const isLectureLink = !["dataset", "points", "kept"].some((name) => name in link.query);
    if (entry && isLectureLink) {
      // The engine has no lecture, so the link takes on the scene itself.
      const { scene } = await this.#fetchRecording(entry.fileName);
      link.query = { ...scene.query, step: link.query.step ?? scene.step };
      link.packedPoints = scene.storedDataset?.packed ?? "";
    }
    if (entry && !(isReady && entry.isLive)) {
      const recording = await this.#fetchRecording(entry.fileName);
      const errors = exactEntry ? [] : [`${recording.scene.title} is shown with its own settings. ${this.limitNote}`];
      const lectureNumber = isLectureLink ? recording.scene.lectureNumber : null;
      this.#replay({ ...recording, scene: { ...recording.scene, errors, lectureNumber } }, sequence, link.query.step);
    } else if (isReady) {
      this.#recording = undefined;
      this.#engine.setNote("");
    }
  }

  /**
   * @param {Protocol.RecordedScene} recording
   * @param {number} sequence
   * @param {string | undefined} step
   */
  #replay(recording, sequence, step) {
    const sequences = { sequence, loadSequence: sequence, lineageSequence: sequence };
    this.#recording = recording;
    this.#answered.clear();
    this.#engine.setNote(recording.isLive ? "" : this.limitNote);
    this.#client.receiveUpdate({ ...recording.scene, ...sequences, ...findPosition(recording, step) });
    this.#client.receiveUpdate({ type: "points", points: recording.points });
  }

  /**
   * What the recording lacks waits for the engine, or is refused if the engine will never answer.
   * @param {[string, Protocol.ViewRequest][]} views
   */
  #answerFromRecording(views) {
    const { scene, pendingCommands } = this.#client;
    const refusal = this.#engine.failure || (this.#recording?.isLive === false ? this.limitNote : "");
    // A link that is not recorded still waits for the engine.
    const awaitsEngine = !this.#engine.failure && pendingCommands.some(({ command }) => command.type === "open_link");
    const sequence = pendingCommands.at(-1)?.sequence;
    if (refusal && sequence && !awaitsEngine) {
      this.#answered.clear(); // so that the fields return to the scene's values
      if (scene) this.#client.receiveUpdate({ ...scene, sequence, storedDataset: null, errors: [refusal] });
      else this.#client.sendCommand({ type: "open_link", query: {} });
    }
    const payloads = this.#recording?.payloads ?? {};
    const rank = (/** @type {Protocol.ViewRequest} */ request) => Number(request.type !== "result");
    for (const [viewId, request] of views.toSorted(([, first], [, second]) => rank(first) - rank(second))) {
      const hasChoices = request.type === "pane" && Object.keys(request.choices).length > 0;
      const isRecorded = getViewName(request) in payloads && !hasChoices && !("page" in request && request.page);
      if (isRecorded) this.#answerOnce(viewId, request, payloads[getViewName(request)]);
      else if (refusal && request.type !== "advice") this.#answerOnce(viewId, request, null, refusal);
    }
    this.#client.receiveUpdate({ type: "idle" });
  }

  /**
   * @param {string} viewId
   * @param {Protocol.ViewRequest} request
   * @param {unknown} payload
   * @param {string} [error]
   */
  #answerOnce(viewId, request, payload, error = "") {
    if (this.#answered.get(viewId) === JSON.stringify(request)) return;
    this.#answered.set(viewId, JSON.stringify(request));
    this.#client.receiveUpdate({ type: "view", viewId, payload, error });
  }
}
