interface WidgetAssets {
  styles: string;
  /** Names and sources, each after its imports. */
  modules: [string, string][];
}

/** From predecon/notebook.py. */
interface WidgetMessage {
  type: "welcome" | "update";
  viewId: string;
  assets?: WidgetAssets;
}

type WidgetListener = (message: WidgetMessage, buffers: DataView<ArrayBuffer>[]) => void;

/** The part of anywidget's model that the notebook's host uses. */
interface WidgetModel {
  get(name: string): string;
  send(message: object): void;
  on(event: "msg:custom", listener: WidgetListener): void;
  off(event: "msg:custom", listener: WidgetListener): void;
}
