/** What a step shows. Everything is looked up in the trace; nothing is decided here. */
import { selectCoarseOverlays } from "../plot/magnifier.js";

/** @import { Timeline } from "./timeline.js" */

const MAX_CHANGING_POINTS = 250;
const MAX_OVERLAY_POINTS = 2000;

/**
 * @param {Protocol.PointsPayload} points
 * @param {Protocol.Track} track
 * @param {Protocol.Script} script
 * @param {number} point
 */
function fillScript({ names }, { columns }, { templates, choices }, point) {
  return templates[choices[point]].replace(/\{(\w+)\}/g, (_, name) => {
    const column = columns[name];
    if (column.type === "numbers") return `${column.isRounded?.[point] ? "≈" : ""}${column.values[point]}`;
    return (column.texts ?? names)[column.indices?.[point] ?? point];
  });
}

/**
 * @param {Protocol.IndexLists | null} lists
 * @param {number} index
 */
const getList = (lists, index) =>
  lists ? [...lists.points.subarray(lists.offsets[index], lists.offsets[index + 1])] : [];

/**
 * @param {Protocol.TracePayload} trace
 * @param {Protocol.Track} track
 * @param {number} tick
 */
function computeStyleCodes({ initialCode }, { interim, final }, tick) {
  const codes = new Uint8Array(final.codes.length).fill(initialCode);
  for (let point = 0; point < codes.length; point++) {
    if (final.ticks[point] <= tick) codes[point] = final.codes[point];
    else if (interim.ticks[point] <= tick) codes[point] = interim.codes[point];
  }
  return codes;
}

/**
 * @param {Protocol.Track} track
 * @param {number} tick
 * @returns {number[]} The points whose changes are nearest to the tick, favoring those that are still to come.
 */
function listChangingPoints({ interim, final }, tick) {
  /** @param {number} changeTick */
  const measure = (changeTick) => (changeTick > tick ? changeTick - tick : 3 * (tick - changeTick));
  const near = [];
  for (let point = 0; point < final.ticks.length; point++) {
    const distance = Math.min(measure(final.ticks[point]), measure(interim.ticks[point]));
    if (distance < 2 * MAX_CHANGING_POINTS) near.push({ point, distance });
  }
  return near
    .sort((first, second) => first.distance - second.distance)
    .slice(0, MAX_CHANGING_POINTS)
    .map(({ point }) => point);
}

/**
 * @param {Protocol.TracePayload} trace
 * @param {Protocol.Track} track
 * @param {Protocol.OverlayTarget} target
 * @param {number} visit
 * @returns {number[]}
 */
function resolveTarget(trace, track, target, visit) {
  const point = track.examined[visit];
  switch (target) {
    case "point":
      return [point];
    case "rejected_neighbor":
      return track.rejectedNeighbors[point] < 0 ? [] : [track.rejectedNeighbors[point]];
    case "neighbors":
      return getList(trace.neighbors, point);
    case "apparent_neighbors":
      return getList(trace.apparentNeighbors, point);
    case "weighted_neighbors":
      return getList(track.geometry.ellipseIndices ? track.weightedNeighbors : trace.neighbors, point);
    case "joined":
      return getList(track.joined, visit);
  }
}

/**
 * @param {Timeline} timeline
 * @param {Protocol.Track} track
 * @param {Protocol.PhaseScript} phase
 * @param {number} visit
 * @returns {Protocol.Overlay[]}
 */
function buildOverlays({ trace, points }, track, phase, visit) {
  const point = track.examined[visit];
  return phase.overlays.flatMap(({ kind, target, isShown, text }) => {
    const targets = resolveTarget(trace, track, target, visit);
    if (isShown?.[point] === 0 || !targets.length || targets.length > MAX_OVERLAY_POINTS) return [];
    return {
      kind,
      points: targets,
      origins: targets.map(() => point),
      text: text ? fillScript(points, track, text, point).trim() : "",
    };
  });
}

/**
 * @param {Timeline} timeline
 * @param {number} index Of any step but the last, which the result shows.
 * @returns {Frame[]}
 */
export function buildFrames(timeline, index) {
  const { trace, points } = timeline;
  const moment = timeline.getMoment(index);
  const tick = timeline.getTick(index);
  return trace.tracks.map((track) => {
    const styleCodes = computeStyleCodes(trace, track, tick);
    const clusterCount = track.clusterStartTicks.filter((startTick) => startTick <= tick).length;
    /** @type {Frame} */
    const frame = {
      title: track.title,
      styleCodes,
      geometry: track.geometry,
      overlays: [],
      caption: track.startCaption,
      hasRegions: true,
      clusterColors: track.clusterColors.subarray(0, clusterCount),
      codeLine: track.startLine,
      listChangingPoints: () => listChangingPoints(track, tick),
    };
    if (!moment) return frame;
    const point = track.examined[moment.visit];
    const phase = track.phases[moment.phaseIndex];
    return {
      ...frame,
      overlays: buildOverlays(timeline, track, phase, moment.visit),
      caption: fillScript(points, track, phase.sentence, point),
      readout: phase.readout ? fillScript(points, track, phase.readout, point) : "",
      codeLine: phase.codeLines[point],
      focusPoint: point,
      queue: points.isSmall
        ? [...track.examined].filter((other) => points.styles[styleCodes[other]].state === "queued")
        : undefined,
    };
  });
}

/**
 * @param {Frame} frame
 * @returns {Frame} Without what would only flicker on a dense set in fast play.
 */
export const omitDetails = (frame) =>
  frame.queue
    ? frame
    : { ...frame, isFast: true, focusPoint: undefined, overlays: selectCoarseOverlays(frame.overlays) };
