/** Indices, ticks and step names. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildFrames } from "../../predecon/frontend/player/frames.js";
import { loadTimeline } from "./recordings.js";

test("the tick of a link's step gives that step's name back", () => {
  for (const name of ["both", "dbscan"]) {
    const { recording, timeline } = loadTimeline(name);
    assert.equal(timeline.getName(timeline.findTick(recording.tick)), "6.core");
    for (let index = 0; index <= timeline.lastIndex; index++)
      assert.equal(timeline.findTick(timeline.getTick(index)), index);
  }
});

test("DBSCAN alone skips the weights", () => {
  const { timeline } = loadTimeline("dbscan");
  assert.deepEqual(
    [0, 1, 2, 3, 37].map((index) => timeline.getName(index)),
    ["start", "1.neighborhood", "1.core", "1.expand", "end"],
  );
});

test("the next cluster is the next start of either algorithm", () => {
  const { timeline } = loadTimeline("both");
  let index = 0;
  for (const expected of ["2.expand", "7.expand", "end"]) {
    index = timeline.findNextCluster(index);
    assert.equal(timeline.getName(index), expected);
  }
});

test("a change of order keeps the point and the phase", () => {
  const { recording, timeline } = loadTimeline("both");
  const reversed = loadTimeline("reversed").timeline;
  assert.match(buildFrames(reversed, reversed.findCorresponding(timeline, recording.tick))[0].caption, /^p6 is core/);
});
