/** Decoding what Python has encoded. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { decodePayload } from "../../predecon/frontend/protocol/codec.js";
import { readRecordingBytes } from "./recordings.js";

test("arrays and text are decoded from an unaligned buffer", () => {
  const { points, trace } = decodePayload(Uint8Array.of(0, ...readRecordingBytes("both")).subarray(1));
  assert.deepEqual(points.x, Float64Array.of(1, 2, 3, 4, 5, 6, 7, 7, 7, 7, 7, 7));
  assert.equal(points.names[5], "p6");
  assert.deepEqual([...trace.tracks[1].rejectedNeighbors.subarray(4, 7)], [-1, 6, 5]);
});
