// Generated from the Python dataclasses by `make types`. Do not edit.
declare namespace Protocol {
  type IntegerArray = Uint8Array | Int16Array | Int32Array;

  interface OpenLink {
    type: "open_link";
    query: Record<string, string>;
    packedPoints?: string;
  }

  interface SetSettings {
    type: "set_settings";
    settings: Record<string, string>;
  }

  interface PickValue {
    type: "pick_value";
    parameter: "eps" | "delta";
    value: number;
  }

  interface LoadFile {
    type: "load_file";
    name: string;
    base64: string;
  }

  interface SetColumns {
    type: "set_columns";
    columns: Record<string, string>;
  }

  interface AddPoints {
    type: "add_points";
    coordinates: Array<Array<number>>;
  }

  interface ErasePoints {
    type: "erase_points";
    coordinates: Array<Array<number>>;
  }

  interface MovePoint {
    type: "move_point";
    origin: Array<number>;
    target: Array<number>;
    isFinal: boolean;
  }

  interface SetCell {
    type: "set_cell";
    index: number;
    column: string;
    text: string;
  }

  interface AppendRow {
    type: "append_row";
    cells: Record<string, string>;
  }

  interface DeleteRow {
    type: "delete_row";
    index: number;
  }

  type EditCommand = AddPoints | ErasePoints | MovePoint | SetCell | AppendRow | DeleteRow;

  interface ClearPoints {
    type: "clear_points";
  }

  interface Undo {
    type: "undo";
  }

  interface Redo {
    type: "redo";
  }

  interface AddGifFrame {
    type: "add_gif_frame";
    isFirst: boolean;
    base64: string;
    milliseconds: number;
  }

  type Command = OpenLink | SetSettings | PickValue | LoadFile | SetColumns | EditCommand | ClearPoints | Undo | Redo | AddGifFrame;

  interface NumberedCommand {
    sequence: number;
    command: Command;
  }

  interface ResultRequest {
    type: "result";
    preview?: Record<string, string>;
  }

  interface ControlsRequest {
    type: "controls";
  }

  interface ExplanationRequest {
    type: "explanation";
    name?: string;
    point?: number | null;
  }

  interface TraceRequest {
    type: "trace";
  }

  interface GalleryRequest {
    type: "gallery";
  }

  interface PointTableRequest {
    type: "point_table";
    page: number;
  }

  interface Attempt {
    answers: Array<any>;
    isChecked: boolean | null;
    earlierChecks?: Array<Array<any> | null>;
  }

  interface ExerciseRequest {
    type: "exercise";
    packed: string;
    attempts?: Record<string, Attempt> | null;
    packedAttempts?: string;
  }

  interface NewExerciseRequest {
    type: "new_exercise";
    choices: Record<string, string>;
    usesScene: boolean;
  }

  type ExportFormat = "offline_player" | "result_csv" | "steps_csv" | "snippet" | "scene" | "gif";

  interface ExportRequest {
    type: "export";
    format: ExportFormat;
    step?: string;
    frameCount?: number;
  }

  interface PrintoutRequest {
    type: "printout";
    packed: string;
    document: "sheet" | "solution";
    format: "html" | "tex";
  }

  interface HomeworkRequest {
    type: "homework";
    choices: Record<string, string>;
    count: number;
  }

  interface AdviceRequest {
    type: "advice";
  }

  type PaneName = "more" | "load" | "snippet" | "notices" | "differences" | "worksheet" | "relation" | "sweep" | "map" | "k_distances" | "variances" | "suggestions" | "lesson" | "subspace_lesson" | "attributes" | "plane" | "subspaces" | "classes" | "definition" | "components" | "limitations" | "exercise_options";

  interface PaneRequest {
    type: "pane";
    name: PaneName;
    choices: Record<string, string>;
  }

  type ViewRequest = ResultRequest | ControlsRequest | ExplanationRequest | TraceRequest | GalleryRequest | PointTableRequest | ExerciseRequest | NewExerciseRequest | ExportRequest | PrintoutRequest | HomeworkRequest | AdviceRequest | PaneRequest;

  interface Message {
    commands?: Array<NumberedCommand>;
    views?: Record<string, ViewRequest>;
    pausedViews?: Array<string>;
  }

  interface Thumbnail {
    side: number;
    x: IntegerArray;
    y: IntegerArray;
  }

  interface StoredDataset {
    key: string;
    title: string;
    pointCount: number;
    packed: string;
    thumbnail: Thumbnail;
  }

  interface SceneUpdate {
    type: "scene";
    sequence: number;
    loadSequence: number;
    lineageSequence: number;
    step: string;
    tick: number;
    query: Record<string, string>;
    settings: Record<string, string>;
    title: string;
    datasetKey: string;
    storedDataset: StoredDataset | null;
    dimension: number;
    hasClasses: boolean;
    lectureLength: number;
    lectureNumber: number | null;
    canUndo: boolean;
    canRedo: boolean;
    errors: Array<string>;
    maxFileBytes: number;
    limitMessage: string;
  }

  type PointState = "noise" | "border" | "core" | "unclassified" | "queued";

  interface PointStyle {
    state: PointState;
    color: number | null;
  }

  interface PointsPayload {
    key: string;
    x: Float64Array;
    y: Float64Array;
    names: Array<string>;
    axisTitles: Array<string>;
    redIndex: number | null;
    isSmall: boolean;
    isProjection: boolean;
    isIntegerGrid: boolean;
    bounds: Array<number>;
    styles: Array<PointStyle>;
  }

  interface PointsUpdate {
    type: "points";
    points: PointsPayload;
  }

  interface ViewUpdate {
    type: "view";
    viewId: string;
    payload: unknown;
    error: string;
  }

  interface ProgressUpdate {
    type: "progress";
    task: string;
    fraction: number;
  }

  interface IdleUpdate {
    type: "idle";
  }

  type Update = SceneUpdate | PointsUpdate | ViewUpdate | ProgressUpdate | IdleUpdate;

  type StyleCodes = Uint8Array;

  interface Ellipse {
    halfAxes: Array<number>;
    isPreferred: Array<boolean>;
  }

  interface Spreads {
    x: Float32Array;
    y: Float32Array;
    threshold: number;
  }

  interface Geometry {
    eps: number;
    metric: string;
    ellipses: Array<Ellipse>;
    ellipseIndices: Uint8Array | null;
    spreads: Spreads | null;
  }

  type OverlayKind = "ball" | "ellipse" | "other_ellipse" | "spread" | "highlight" | "outside" | "cursor" | "edge" | "arrow" | "broken_edge" | "graph_edge" | "label" | "other_label";

  interface Overlay {
    kind: OverlayKind;
    points: Array<number>;
    origins: Array<number>;
    text: string;
  }

  interface PanelPayload {
    title: string;
    styleCodes: StyleCodes;
    geometry: Geometry;
    overlays: Array<Overlay>;
    caption: string;
    hasRegions: boolean;
    clusterColors: IntegerArray | null;
  }

  interface ResultPayload {
    comparisonKey: string;
    setting: string;
    headline: string;
    endTick: number;
    panels: Array<PanelPayload>;
  }

  interface Phase {
    name: string;
    firstTick: number;
    stepNameTemplate: string;
  }

  interface IndexLists {
    offsets: IntegerArray;
    points: IntegerArray;
  }

  interface StyleChange {
    codes: StyleCodes;
    ticks: IntegerArray;
  }

  interface Script {
    templates: Array<string>;
    choices: IntegerArray;
  }

  type OverlayTarget = "point" | "rejected_neighbor" | "neighbors" | "apparent_neighbors" | "weighted_neighbors" | "joined";

  interface OverlayTemplate {
    kind: OverlayKind;
    target: OverlayTarget;
    isShown: Uint8Array | null;
    text: Script | null;
  }

  interface PhaseScript {
    sentence: Script;
    codeLines: IntegerArray;
    overlays: Array<OverlayTemplate>;
    readout: Script | null;
  }

  interface NumberColumn {
    values: Float64Array | IntegerArray;
    isRounded: Uint8Array | null;
    type: "numbers";
  }

  interface TextColumn {
    texts: Array<string> | null;
    indices: IntegerArray | null;
    type: "texts";
  }

  interface CodeLine {
    number: number;
    text: string;
  }

  interface Track {
    title: string;
    geometry: Geometry;
    examined: IntegerArray;
    joined: IndexLists;
    weightedNeighbors: IndexLists | null;
    rejectedNeighbors: IntegerArray;
    interim: StyleChange;
    final: StyleChange;
    clusterColors: IntegerArray;
    clusterStartTicks: IntegerArray;
    phases: Array<PhaseScript>;
    columns: Record<string, NumberColumn | TextColumn>;
    startCaption: string;
    code: Array<CodeLine>;
    startLine: number;
  }

  interface TracePayload {
    comparisonKey: string;
    phases: Array<Phase>;
    ticksPerVisit: number;
    endTick: number;
    firstDifferenceTick: number | null;
    initialCode: number;
    neighbors: IndexLists | null;
    apparentNeighbors: IndexLists | null;
    tracks: Array<Track>;
  }

  interface ExplanationPayload {
    comparisonKey: string;
    point: number | null;
    name: string;
    title: string;
    html: string;
    overlays: Array<Array<Overlay>>;
  }

  interface Recording {
    tick: number;
    step: string;
    points: PointsPayload;
    result: ResultPayload;
    trace: TracePayload;
    explanations: Array<ExplanationPayload>;
    indexByName: Record<string, number>;
    missingExplanation: ExplanationPayload;
  }

  interface RecordedScene {
    scene: SceneUpdate;
    points: PointsPayload;
    payloads: Record<string, unknown>;
    isLive: boolean;
  }

  interface RecordingEntry {
    required: Record<string, string>;
    allowed: Record<string, string>;
    fileName: string;
    isLive: boolean;
  }

  interface SiteManifest {
    engineDirectory: string;
    engineBytes: number;
    recordingDirectory: string;
    recordings: Array<RecordingEntry>;
    lectureLength: number;
    maxLiveCoordinates: number;
  }

  type HeldShape = "ball" | "ellipse";

  interface ParameterControl {
    name: string;
    label: string;
    help: string;
    stops: Array<string>;
    isEnabled: boolean;
    shape: HeldShape;
  }

  interface ControlsPayload {
    controls: Array<ParameterControl>;
  }

  interface GalleryEntry {
    presetId: string;
    title: string;
    description: string;
    thumbnail: Thumbnail;
  }

  interface GalleryPayload {
    entries: Array<GalleryEntry>;
  }

  interface TableRow {
    index: number;
    cells: Array<string>;
  }

  interface PointTablePayload {
    columns: Array<string>;
    titles: Array<string>;
    rows: Array<TableRow>;
    page: number;
    pageCount: number;
    note: string;
  }

  interface FigurePayload {
    panels: Array<PanelPayload>;
    points: PointsPayload | null;
    height: number;
    isZoomable: boolean;
    draggablePoint: number | null;
    type: "figure";
  }

  type AnswerKind = "yes_no" | "number" | "names" | "groups";

  interface AnswerInput {
    label: string;
    kind: AnswerKind;
  }

  interface QuestionPayload {
    number: string;
    prompt: string;
    inputs: Array<AnswerInput>;
    feedbackHtml: string;
    panel: PanelPayload | null;
  }

  interface ExercisePayload {
    packed: string;
    figure: FigurePayload;
    givensHtml: string;
    questions: Array<QuestionPayload>;
    attempts: Record<string, Attempt>;
    packedAttempts: string;
    sceneQuery: Record<string, string>;
    score: string;
    choices: Record<string, string>;
    errors: Array<string>;
  }

  interface NewExercisePayload {
    packed: string;
  }

  interface FilePayload {
    name: string;
    content: Uint8Array<ArrayBuffer>;
  }

  interface SettingsButton {
    label: string;
    settings: Record<string, string>;
    color: number | null;
  }

  interface AdvicePayload {
    comparisonKey: string;
    button: SettingsButton | null;
  }

  interface DocumentPayload {
    html: string;
    type: "document";
  }

  type PlotlyObject = Record<string, any>;

  interface CellAxis {
    parameter: string;
    texts: Array<string>;
  }

  interface ChartButton {
    label: string;
    x: number;
    y: number;
    settings: Record<string, string>;
  }

  interface ChartPayload {
    label: string;
    data: Array<PlotlyObject>;
    layout: PlotlyObject;
    height: number;
    current: Array<number> | null;
    pickedParameter: "eps" | "delta" | null;
    cellAxes: Array<CellAxis> | null;
    cellCaptions: Array<Array<string>> | null;
    button: ChartButton | null;
    type: "chart";
  }

  interface SweepStop {
    label: string;
    caption: string;
    settings: Record<string, string> | null;
    figure: FigurePayload | null;
  }

  interface SweepPayload {
    label: string;
    stops: Array<SweepStop>;
    currentIndex: number | null;
    markedIndices: Array<number>;
    chart: ChartPayload;
    note: string;
    shape: HeldShape | null;
    type: "sweep";
  }

  interface SlideContent {
    html: string;
    panels: Array<PanelPayload>;
    points: PointsPayload | null;
  }

  interface Prediction {
    options: Array<string>;
    correctIndex: number;
    solution: SlideContent;
  }

  interface DialStop {
    label: string;
    content: SlideContent;
    query: Record<string, string>;
  }

  interface Dial {
    label: string;
    stops: Array<DialStop>;
    firstIndex: number;
    storageName: string;
  }

  interface Slide {
    title: string;
    content: SlideContent;
    bounds: Array<number> | null;
    prediction: Prediction | null;
    dial: Dial | null;
    scrubberLabel: string;
  }

  interface SlidesPayload {
    slides: Array<Slide>;
    points: PointsPayload | null;
    type: "slides";
  }

  type PanePart = DocumentPayload | FigurePayload | ChartPayload | SweepPayload | SlidesPayload;

  interface Option {
    value: string;
    label: string;
  }

  interface FormField {
    name: string;
    label: string;
    kind: "select" | "radio" | "multiple" | "checkbox" | "slider" | "text";
    value: string;
    options: Array<Option>;
    target: "choices" | "settings" | "columns";
    prefix: string;
    hint: string;
  }

  interface PanePayload {
    parts: Array<PanePart>;
    fields: Array<FormField>;
  }

  interface PayloadByRequest {
    result: ResultPayload;
    controls: ControlsPayload;
    explanation: ExplanationPayload;
    trace: TracePayload;
    gallery: GalleryPayload;
    point_table: PointTablePayload;
    exercise: ExercisePayload;
    new_exercise: NewExercisePayload;
    export: FilePayload;
    printout: FilePayload;
    homework: FilePayload;
    advice: AdvicePayload;
    pane: PanePayload;
  }
}
