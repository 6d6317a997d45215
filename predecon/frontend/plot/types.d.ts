declare const Plotly: {
  react(element: HTMLElement, data: object[], layout: object, config: object): Promise<unknown>;
  relayout(element: HTMLElement, changes: object): Promise<unknown>;
  purge(element: HTMLElement): void;
  toImage(figure: { data: object[]; layout: object }, options: object): Promise<string>;
};

/** [x, y], in the data's units or in pixels from the plot area's upper left corner. */
type Pair = number[];

interface Theme {
  /** By the names in styles/theme.css, as rgb(...). */
  colors: Record<string, string>;
  font: string;
  /** 1 at a font size of 15 px. */
  scale: number;
}

interface Margin {
  l: number;
  r: number;
  t: number;
  b: number;
}

/** The part of the plane that a plot shows. */
interface View {
  x: Pair;
  y: Pair;
  /** The length of one pixel, in the data's units. */
  unit: number;
  zoom: number;
  /** Of the plot area, without the margin. */
  width: number;
  height: number;
  margin: Margin;
}

/** What drawing needs. Its identity changes only when one of its parts does. */
interface RenderContext {
  points: Protocol.PointsPayload;
  view: View;
  theme: Theme;
}

/** What one panel shows. */
interface Frame extends Protocol.PanelPayload {
  readout?: string;
  codeLine?: number;
  /** The points in the queue, first to last. */
  queue?: number[];
  /** The point whose neighborhood a dense set magnifies. */
  focusPoint?: number;
  /** The points that the steps around this one change. */
  listChangingPoints?: () => number[];
  /** Whether the next frame follows at once, in fast play. */
  isFast?: boolean;
}

/** What the user is doing on top of a frame. */
interface Decoration {
  overlays: Protocol.Overlay[];
  addedCoordinates: Pair[];
  erasedCoordinates: Pair[];
}

interface Transition {
  previous: Frame | undefined;
  /** From 0 to 1. */
  progress: number;
}

/** A Plotly shape in pixel coordinates. */
interface Shape {
  type: "path";
  path: string;
  layer: "below" | "above";
  fillcolor: string;
  fillrule: "nonzero";
  line: { color: string; width: number; dash?: string };
}

/** A rectangle in pixels, by its center. */
interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Label extends Box {
  text: string;
  color: string;
  size: number;
  isBold: boolean;
  /** A line from the point to a label that could not stay beside it. */
  leader?: Pair[];
}

interface Gesture {
  /** Whether a touch is this gesture rather than a scroll. */
  claimsTouch?: boolean;
  drag?: (coordinates: Pair) => void;
  end?: (coordinates: Pair, wasDragged: boolean) => void;
  cancel?: () => void;
}
