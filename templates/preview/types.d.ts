// The data that the server sends. `cardgen/preview/state.py` and `design/describing.py` make it.

type Point = [number, number];
type Box = [left: number, top: number, width: number, height: number];
type Steps = (string | number)[];
type Plain = string | number | boolean | Plain[] | { [key: string]: Plain };

interface Card {
  id: string;
  name: string;
  count: number;
  type: string | null;
  pile: string | null;
  fields: [string, string][];
  words: string;
  folded?: string;
  where: string;
  piece: boolean;
  hasBack: boolean;
  frontFrame: number;
  backFrame: number;
}
interface Frame {
  width: number;
  height: number;
  bleed: number;
  corner: number;
  trim: Point[];
  safe: Point[];
}
interface Draw {
  cards: number[];
  size: number;
}
interface Deal {
  label: string;
  draws: Draw[];
  fixed: boolean;
}
interface CardType {
  name: string;
  label: string;
  color: string;
}
interface Deck {
  edition: string;
  title: string;
  color: string;
  copies: number;
  hasRules: boolean;
  downloads: string[];
  papers: string[];
  types: CardType[];
  piles: { name: string; label: string }[];
  deals: Deal[];
  frames: Frame[];
  cards: Card[];
}
interface Part {
  key: string;
  number: number;
  back: boolean;
}
interface Problem {
  level: string;
  rule: string;
  message: string;
  hint: string;
  card: string | null;
  where: string;
  source: { line: string; start: number; end: number } | null;
}
interface State {
  tag: string;
  edition: string;
  deck: Deck | null;
  parts: Record<string, Part[]>;
  canPull: boolean;
  broken: boolean;
  settled: boolean;
  errors: number;
  warnings: number;
  problems: Problem[];
}
interface Sheets {
  name: string;
  layout: string;
  paper: string;
  lowInk: boolean;
  pages: number;
  size: Point;
  advice: string[];
}

interface Art {
  box: Box;
  picture: Box;
}
interface Field {
  name: string;
  header: string;
  steps: Steps;
  ownType: string | null;
  expression: string;
  sample: string;
  builtIn: boolean;
  places: string[];
  label: string;
  icon: string | null;
  color: string | null;
  pips: boolean;
  colors: [string, string | null][];
}
interface Layer {
  id: string;
  parent: string | null;
  file: string;
  steps: Steps;
  line: number;
  kind: string;
  values: Record<string, Plain>;
  stacked: boolean;
  box: Box | null;
  within: Box | null;
  rotate: number;
  drawn: boolean;
  art: Art | null;
}
interface Side {
  edition: string;
  key: string | null;
  seen: Record<string, string>;
  mode: "theme" | "layers" | "plain-back" | "answer" | "none" | "picture" | "html";
  readOnly: boolean;
  undo: string | null;
  redo: string | null;
  deckFile: string;
  layerFile: string;
  bare: boolean;
  theme: string;
  type: string | null;
  template: string | null;
  fields: Field[];
  colors: Record<string, string>;
  longest: string;
  layers: Layer[];
  named: Record<"card" | "safe" | "bleed", Box>;
  boxes: { field: string; box: Box }[];
  art: Art | null;
}
interface LayerKey {
  kinds: string[];
  form: string;
  about: string;
  choices: string[];
}
interface Choices {
  keys: Record<string, LayerKey>;
  fonts: string[];
  pictures: string[];
  themes: string[];
}
interface Edit {
  do: string;
  file: string;
  steps: Steps;
  value?: Plain;
  at?: number;
}
interface Asked {
  do: string;
  label?: string;
  edits?: Edit[];
  card?: string;
  back?: boolean;
  point?: string;
  picture?: string;
}
/** A part of a panel. It is made once, and `update` shows the newest values without taking the focus. */
interface Control {
  element: HTMLElement;
  update: () => void;
}
