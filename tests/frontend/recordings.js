/** The recordings that test_javascript.py writes. */
import { readFileSync } from "node:fs";
import { Timeline } from "../../predecon/frontend/player/timeline.js";
import { decodePayload } from "../../predecon/frontend/protocol/codec.js";

export const readRecordingBytes = (name) => new Uint8Array(readFileSync(`${process.env.RECORDINGS}/${name}`));

export function loadTimeline(name) {
  const recording = decodePayload(readRecordingBytes(name));
  return { recording, timeline: new Timeline(recording.trace, recording.points) };
}
