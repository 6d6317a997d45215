/** Frames as one image on white, built from the same shapes as the screen. */
import { buildLeaderShapes, createHalo, measureText, placeLabels, placeNames } from "./labels.js";
import { buildBaseLayout, buildDataAxes, buildPixelAxes, escapePlotlyText } from "./layer.js";
import { planMagnifier, selectCoarseOverlays } from "./magnifier.js";
import { buildMarkerShapes, buildRedPointShapes, MARKERS } from "./markers.js";
import { buildOverlayShapes } from "./overlays.js";
import { formatClusterCount, listCounts, NO_TRANSITION } from "./panel.js";
import { createShape, traceRectangle } from "./paths.js";
import { buildRegionShapes } from "./regions.js";
import { hasOverlaysBelow } from "./stack.js";
import { createPrintTheme } from "./theme.js";

/** @import { Viewport } from "./viewport.js" */

const PANEL_WIDTH = 620;
const PANEL_HEIGHT = 470;
const TITLE_HEIGHT = 42;
const COUNTS_HEIGHT = 30;
const CAPTION_HEIGHT = 72;
const FOOTER_HEIGHT = 32;

/**
 * @param {Theme} theme
 * @param {string} text
 * @param {number} size
 * @param {number} width
 * @returns {string} The text in lines that fit the width.
 */
function wrapText(theme, text, size, width) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const extended = `${lines.at(-1)} ${word}`.trim();
    if (measureText(theme, extended, size, false).width <= width) lines[lines.length - 1] = extended;
    else lines.push(word);
  }
  return lines.join("\n");
}

class ImageLayout {
  #axisCount = 0;

  /**
   * @param {Theme} theme
   * @param {number} width
   * @param {number} height
   */
  constructor(theme, width, height) {
    this.theme = theme;
    /** @type {Record<string, any>} */
    this.layout = {
      ...buildBaseLayout(theme, width, height, { l: 0, r: 0, t: 0, b: 0 }),
      paper_bgcolor: theme.colors.paper,
      shapes: [],
      annotations: [],
    };
  }

  /**
   * @param {{xaxis: object, yaxis: object}} axes
   * @param {View} view
   * @param {Pair} corner The plot area's upper left corner.
   * @returns {{xref: string, yref: string}}
   */
  addAxes({ xaxis, yaxis }, view, [left, top]) {
    const suffix = this.#axisCount++ ? this.#axisCount : "";
    const { width, height } = this.layout;
    this.layout[`xaxis${suffix}`] = {
      ...xaxis,
      anchor: `y${suffix}`,
      domain: [left / width, (left + view.width) / width],
    };
    this.layout[`yaxis${suffix}`] = {
      ...yaxis,
      anchor: `x${suffix}`,
      domain: [1 - (top + view.height) / height, 1 - top / height],
    };
    return { xref: `x${suffix}`, yref: `y${suffix}` };
  }

  /**
   * @param {string} text
   * @param {Pair} position
   * @param {object} font
   * @param {object} [options]
   */
  addText(text, [x, y], font, options = {}) {
    const { width, height } = this.layout;
    const placement = {
      x: x / width,
      y: 1 - y / height,
      xref: "paper",
      yref: "paper",
      xanchor: "left",
      yanchor: "top",
      align: "left",
    };
    this.layout.annotations.push({
      text: escapePlotlyText(text),
      ...placement,
      font,
      showarrow: false,
      borderpad: 0,
      borderwidth: 0,
      ...options,
    });
  }

  /**
   * @param {RenderContext} context
   * @param {Frame} frame
   * @param {Protocol.Overlay[]} overlays
   * @param {Pair} corner
   * @param {Shape[]} background
   * @param {Shape[]} foreground
   */
  addStack(context, frame, overlays, corner, background, foreground) {
    const references = this.addAxes(buildPixelAxes(context.view), context.view, corner);
    const { styleCodes, geometry } = frame;
    /** @param {Shape[]} shapes */
    const sortByLayer = (shapes) => shapes.toSorted((first, second) => second.layer.localeCompare(first.layer));
    const markers = sortByLayer(buildMarkerShapes(context, styleCodes, styleCodes.keys()));
    const overlayShapes = sortByLayer(buildOverlayShapes(context, frame, overlays, NO_TRANSITION));
    const names = placeNames(context);
    const labels = placeLabels(context, geometry, overlays, names);
    const shapes = [
      ...background,
      ...(frame.hasRegions ? buildRegionShapes(context, styleCodes, geometry) : []),
      ...buildRedPointShapes(context),
      ...(hasOverlaysBelow(context, frame) ? [...overlayShapes, ...markers] : [...markers, ...overlayShapes]),
      ...buildLeaderShapes(labels),
      ...foreground,
    ];
    this.layout.shapes.push(...shapes.map((shape) => ({ ...shape, ...references, layer: "above" })));
    for (const { text, x, y, size, color, isBold } of [...names, ...labels]) {
      const font = { size, color, weight: isBold ? 700 : 400, shadow: createHalo(this.theme) };
      this.addText(text, [corner[0] + x, corner[1] + y], font, {
        xanchor: "center",
        yanchor: "middle",
        align: "center",
      });
    }
  }

  /**
   * @param {RenderContext} context
   * @param {Frame} frame
   * @param {number} left
   * @param {boolean} hasCaption
   */
  addPanel(context, frame, left, hasCaption) {
    const { points, view, theme } = context;
    const corner = [left + view.margin.l, TITLE_HEIGHT + view.margin.t];
    const magnifier = planMagnifier(context, frame);
    this.addAxes(buildDataAxes(context), view, corner);
    this.addStack(
      context,
      frame,
      magnifier ? selectCoarseOverlays(frame.overlays) : frame.overlays,
      corner,
      [],
      magnifier?.shapes ?? [],
    );
    if (magnifier) {
      const { x, y, width } = magnifier.box;
      const outline = traceRectangle(width / 2, width / 2, width / 2);
      const [paper, border] = [
        createShape(outline, { fill: theme.colors.paper }),
        createShape(outline, { stroke: theme.colors.soft, width: 2 }),
      ];
      this.addStack(
        magnifier.context,
        frame,
        frame.overlays,
        [corner[0] + x - width / 2, corner[1] + y - width / 2],
        [paper],
        [border],
      );
    }
    const soft = { size: 14, color: theme.colors.soft };
    const counts = listCounts(points, { ...frame, queue: undefined }).map(
      ({ state, text }) => `${MARKERS[state].glyph} ${text}`,
    );
    this.addText(frame.title, [corner[0], 14], { size: 20, weight: 700 });
    this.addText(frame.readout ?? "", [corner[0] + view.width, 19], { size: 15 }, { xanchor: "right" });
    const legend = [formatClusterCount(frame.clusterColors?.length ?? 0), ...counts].join("   ");
    const size = soft.size * Math.min(view.width / measureText(theme, legend, soft.size, false).width, 1);
    this.addText(legend, [corner[0], TITLE_HEIGHT + PANEL_HEIGHT + 4], { ...soft, size });
    if (hasCaption)
      this.addText(
        wrapText(theme, frame.caption, 15, view.width),
        [corner[0], TITLE_HEIGHT + PANEL_HEIGHT + COUNTS_HEIGHT],
        { size: 15 },
      );
  }
}

/**
 * @param {Viewport} viewport
 * @param {Protocol.PointsPayload} points
 * @param {Frame[]} frames
 * @param {{footer: string, hasCaptions: boolean}} options
 * @returns {Promise<string>} SVG markup.
 */
export async function renderSvg(viewport, points, frames, { footer, hasCaptions }) {
  const theme = createPrintTheme();
  const panelWidth = frames.length > 1 ? PANEL_WIDTH : 1.35 * PANEL_WIDTH;
  const context = { points, theme, view: viewport.computeView(panelWidth - 8, PANEL_HEIGHT, points, theme.scale) };
  const width = Math.round(panelWidth * frames.length + 16);
  const height = TITLE_HEIGHT + PANEL_HEIGHT + COUNTS_HEIGHT + (hasCaptions ? CAPTION_HEIGHT : 0) + FOOTER_HEIGHT;
  const image = new ImageLayout(theme, width, height);
  for (const [index, frame] of frames.entries()) image.addPanel(context, frame, 8 + index * panelWidth, hasCaptions);
  image.addText(footer, [8 + context.view.margin.l, height - FOOTER_HEIGHT + 4], { size: 15 });
  // Plotly draws an axis only if a trace uses it.
  const data = Object.keys(image.layout)
    .filter((key) => key.startsWith("xaxis"))
    .map((key) => ({ x: [], y: [], xaxis: `x${key.slice(5)}`, yaxis: `y${key.slice(5)}` }));
  const markup = await Plotly.toImage(
    { data, layout: image.layout },
    { format: "svg", width, height, imageDataOnly: true },
  );
  return markup.replace("<svg ", '<svg stroke-linecap="round" stroke-linejoin="round" ');
}

/**
 * @param {string} svg
 * @param {number} scale
 * @returns {Promise<Blob>} A PNG.
 */
export async function rasterizeSvg(svg, scale) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
