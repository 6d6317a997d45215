/** What a step shows. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildFrames } from "../../predecon/frontend/player/frames.js";
import { loadTimeline } from "./recordings.js";

test("the first difference names and draws the rejected neighbor", () => {
  const { recording, timeline } = loadTimeline("both");
  const [dbscan, predecon] = buildFrames(timeline, timeline.findTick(recording.trace.firstDifferenceTick));
  assert.equal(dbscan.caption, "p6 is core: 3 neighbors ≥ minpts = 3.");
  assert.match(predecon.caption, /p7 is out: with its weights \(100, 1\), it sees p6 at distance 10 > ε = 1/);
  const pointsByKind = Object.fromEntries(predecon.overlays.map(({ kind, points }) => [kind, points]));
  assert.deepEqual([pointsByKind.ellipse, pointsByKind.other_ellipse, pointsByKind.highlight], [[5], [6], [4, 5]]);
});

test("the last visit ends with the result's styles", () => {
  const { recording, timeline } = loadTimeline("both");
  const getCodes = (frames) => frames.map(({ styleCodes }) => [...styleCodes]);
  assert.deepEqual(getCodes(buildFrames(timeline, timeline.lastIndex - 1)), getCodes(recording.result.panels));
});

test("no caption has an unfilled placeholder", () => {
  const { timeline } = loadTimeline("reversed");
  for (let index = 0; index < timeline.lastIndex; index++) {
    for (const { caption } of buildFrames(timeline, index)) assert.doesNotMatch(caption, /[{}]|undefined/);
  }
});
