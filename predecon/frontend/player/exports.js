/** The player's steps as image files. */
import { downloadFile } from "../common/dom.js";
import { rasterizeSvg, renderSvg } from "../plot/images.js";
import { encodeBase64 } from "../protocol/codec.js";
import { buildFrames, omitDetails } from "./frames.js";

/** @import { Player } from "./player.js" */

const MAX_STEPS_IN_FULL = 110;

/**
 * @param {Player} player
 * @param {"svg" | "png"} format
 */
export async function saveStill(player, format) {
  const { viewport, points, frames } = player.board;
  if (!points) return;
  const svg = await renderSvg(viewport, points, frames, { footer: player.setting, hasCaptions: false });
  const name = `predecon-${player.client.position.step.replace(".", "-")}.${format}`;
  downloadFile(name, format === "svg" ? svg : await rasterizeSvg(svg, 2));
}

/**
 * Saves every step of a short run, or evenly spaced visits of a long one.
 * @param {Player} player
 * @param {(fraction: number) => void} onProgress
 */
export async function saveAnimation(player, onProgress) {
  const { client, board, setting } = player;
  const { timeline } = player.transport;
  const resultFrames = player.result?.payload.panels;
  if (!timeline || !resultFrames) return;
  const { lastIndex, visitCount, trace, points } = timeline;
  const isInFull = lastIndex < MAX_STEPS_IN_FULL;
  const sampleCount = Math.min(visitCount, visitCount > 5000 ? 20 : 50);
  const sampled = Array.from({ length: sampleCount }, (_, index) =>
    timeline.getIndex(Math.floor((index * visitCount) / sampleCount), trace.phases.length - 1),
  );
  const indices = isInFull ? [...Array(lastIndex + 1).keys()] : [0, ...sampled, lastIndex];
  for (const [position, index] of indices.entries()) {
    onProgress(position / indices.length);
    let frames = index === lastIndex ? resultFrames : buildFrames(timeline, index);
    if (!isInFull) frames = frames.map(omitDetails);
    const png = await rasterizeSvg(
      await renderSvg(board.viewport, points, frames, { footer: setting, hasCaptions: true }),
      1,
    );
    client.sendCommand({
      type: "add_gif_frame",
      isFirst: !position,
      base64: await encodeBase64(png),
      milliseconds: isInFull ? 1800 : 400,
    });
  }
  const file = await client.requestOnce({ type: "export", format: "gif", frameCount: indices.length });
  if (file) downloadFile(file.name, file.content);
}
