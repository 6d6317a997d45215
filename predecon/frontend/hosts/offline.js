/** The host of the one-file export. Its transport answers from a recording. */
import { Player } from "../player/player.js";
import { WorkspaceClient } from "../protocol/client.js";
import { decodeBase64, decodePayload } from "../protocol/codec.js";

/** @type {Protocol.Recording} */
const recording = decodePayload(decodeBase64(document.getElementById("recording")?.textContent ?? ""));
const client = new WorkspaceClient();
/** @type {Map<string, string>} The request that each view was last answered for. */
const answered = new Map();

/**
 * @param {Protocol.ViewRequest} request
 * @returns {unknown}
 */
function findPayload(request) {
  if (request.type !== "explanation") return request.type === "trace" ? recording.trace : recording.result;
  const name = request.name?.trim() ?? "";
  const index = request.point ?? (Object.hasOwn(recording.indexByName, name) ? recording.indexByName[name] : -1);
  return recording.explanations[index] ?? { ...recording.missingExplanation, name };
}

client.position = { tick: recording.tick, step: recording.step };
client.receiveUpdate({ type: "points", points: recording.points });
const player = new Player(client, {
  signal: new AbortController().signal,
  isLive: false,
  canExplain: recording.explanations.length > 0,
});
document.getElementById("player")?.append(player.root);
client.connect(({ views = {} }) => {
  for (const [viewId, request] of Object.entries(views)) {
    if (answered.get(viewId) === JSON.stringify(request)) continue;
    answered.set(viewId, JSON.stringify(request));
    client.receiveUpdate({ type: "view", viewId, payload: findPayload(request), error: "" });
  }
});
