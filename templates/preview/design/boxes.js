// Selects, moves and resizes layers on the card's picture.

import { arrange, byId, make } from "../dom.js";
import { tell } from "../messages.js";
import { around, dragged, resizedTurned, turned, writtenBox } from "./geometry.js";
import { carryPicture, drag, holds, isDrawing, pointOf, put, stage } from "./stage.js";
import { change, select, selectedLayer, setFocus, store } from "./store.js";

const SNAP_PIXELS = 5;
const NUDGE_PAUSE = 150;
/** @type {Point[]} */
const GRIPS = [
  [-1, -1],
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
];

const grips = GRIPS.map((grip) => {
  const element = make("i", { className: "grip" });
  element.dataset.grip = grip.join(" ");
  Object.assign(element.style, { left: `${50 + 50 * grip[0]}%`, top: `${50 + 50 * grip[1]}%` });
  element.style.cursor = `${["n", "", "s"][grip[1] + 1]}${["w", "", "e"][grip[0] + 1]}-resize`;
  return element;
});
const selection = make("div", { id: "selection", tabIndex: 0, role: "group" }, ...grips);
const hover = make("div", { className: "hover", hidden: true });
const snapLines = [0, 1].map(() => make("div", { className: "snap", hidden: true }));
/** @type {{id: string, box: Box} | null} Where a layer has been put, until its true picture shows it there. */
let pending = null;
let isHeld = false;
let nudging = 0;

export const titleOf = (/** @type {Layer} */ { values, kind }) =>
  String(values.name || values[kind] || (values.stack ? "stack" : kind)).replace(/\{\{\s*|\s*\}\}/g, "");

/** @type {(layer: Layer, holder: Layer) => boolean} */
const isIn = (layer, holder) => {
  const parent = store.side?.layers.find((each) => each.id === layer.parent);
  return layer.id === holder.id || Boolean(parent && isIn(parent, holder));
};

/** A group that only holds its layers together is shown as the box around them. */
const isLoose = (/** @type {Layer} */ { kind, values, box, within }) =>
  kind === "group" && !values.stack && !values.fill && box?.[2] === within?.[2] && box?.[3] === within?.[3];

const visible = () => (store.side?.layers ?? []).filter((layer) => layer.drawn && layer.box && !isLoose(layer));

/** @type {(layer: Layer) => Box | null} */
const shownBox = (layer) => {
  const box = pending?.id === layer.id ? pending.box : layer.box;
  const inside = isLoose(layer) ? visible().flatMap((each) => (isIn(each, layer) && each.box ? [each.box] : [])) : [];
  if (!box || !layer.box || !inside.length) return box;
  const [left, top, width, height] = around(inside);
  return [left + box[0] - layer.box[0], top + box[1] - layer.box[1], width, height];
};

export function showBoxes() {
  const layer = selectedLayer();
  if (!isHeld && !nudging && !store.waiting) pending = null;
  if (!isHeld && !pending && !isDrawing()) selection.style.background = "";
  const box = layer && shownBox(layer);
  if (layer && box) {
    put(selection, box, layer.rotate).ariaLabel = `${titleOf(layer)}. The arrow keys move it.`;
    selection.className = isLoose(layer) || store.side?.readOnly ? "fixed-size" : "";
  }
  arrange(byId("overlay"), [hover, ...snapLines, ...(box ? [selection] : [])]);
}

/** The smallest layer there, since a frame lies over nearly everything. */
function layerAt(/** @type {Point} */ point) {
  const area = (/** @type {Layer} */ { box }) => (box ? Math.max(box[2], 1) * Math.max(box[3], 1) : 0);
  const under = visible().filter(({ box, rotate }) => {
    if (!box) return false;
    const [width, height] = [box[2], box[3]].map((length) => Math.max(length, 8 / stage.scale));
    return holds(
      [-width / 2, -height / 2, width, height],
      turned([point[0] - box[0] - box[2] / 2, point[1] - box[1] - box[3] / 2], -rotate),
    );
  });
  const [smallest, held] = [under.toReversed().sort((one, other) => area(one) - area(other))[0], selectedLayer()];
  const keeps = held && smallest && (isIn(smallest, held) || (under.includes(held) && area(held) < 1.5 * area(smallest)));
  return { clicked: smallest, grabbed: keeps ? held : smallest };
}

/** @type {(id: string, box: Box, seen?: Record<string, string>) => void} */
export const saveBox = (id, box, seen = store.seen) => {
  pending = { id, box };
  const describe = (/** @type {Side} */ side) => {
    const layer = side.layers.find((each) => each.id === id);
    if (!layer) throw new Error("That layer is no longer in the file, so nothing was saved.");
    const value = writtenBox(layer, box);
    if (!value) throw new Error("This box is worked out by an expression. Change it in the file.");
    return {
      do: "edit",
      label: `the box of ${titleOf(layer)}`,
      edits: [{ do: "set", file: layer.file, steps: [...layer.steps, "box"], value }],
    };
  };
  change(describe, { seen });
};

export function pressCard(/** @type {PointerEvent} */ start) {
  const [from, seen, side] = [pointOf(start), store.seen, store.side];
  const grip = GRIPS[grips.indexOf(/** @type {HTMLElement} */ (start.target))] ?? null;
  const { clicked, grabbed } = layerAt(from);
  const layer = grip ? selectedLayer() : grabbed;
  // The browser moves the focus, and so ends any typing in the panel, after this event.
  setTimeout(() => selection.focus({ preventScroll: true }));
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  select(layer?.id ?? "");
  const [own, shown] = [layer && (pending?.id === layer.id ? pending.box : layer.box), layer && shownBox(layer)];
  if (!side || side.readOnly || !layer || !own || !shown) return;
  const others = [
    ...Object.values(side.named),
    ...visible().flatMap((each) => (each.box && !each.rotate && !isIn(each, layer) ? [each.box] : [])),
  ];
  drag(start, {
    move(event) {
      if (!isHeld && !grip && !layer.rotate) carryPicture(selection, shown);
      isHeld = hover.hidden = true;
      /** @type {Point} */
      const delta = [pointOf(event)[0] - from[0], pointOf(event)[1] - from[1]];
      if (event.shiftKey && !grip) delta[Math.abs(delta[0]) < Math.abs(delta[1]) ? 0 : 1] = 0;
      const { box, lines } = dragged(shown, grip, delta, event.altKey || layer.rotate ? [] : others, SNAP_PIXELS / stage.scale);
      const placed = grip && layer.rotate ? resizedTurned(own, grip, delta, layer.rotate) : box;
      pending = { id: layer.id, box: /** @type {Box} */ (own.map((length, at) => length + placed[at] - shown[at])) };
      const [left, top, width, height] = side.named.bleed;
      for (const [axis, at] of lines.entries())
        put(snapLines[axis], axis ? [left, at ?? 0, width, 0] : [at ?? 0, top, 0, height]).hidden = at === null;
      showBoxes();
    },
    end(event, moved) {
      isHeld = false;
      for (const line of snapLines) line.hidden = true;
      if (event && moved && pending) saveBox(layer.id, pending.box, seen);
      else if (event && !grip && clicked) select(clicked.id);
      showBoxes();
    },
  });
}

export function hoverCard(/** @type {PointerEvent} */ event) {
  const layer = isHeld || event.type === "pointerleave" ? undefined : layerAt(pointOf(event)).grabbed;
  const box = layer && shownBox(layer);
  hover.hidden = !box;
  if (box) put(hover, box, layer.rotate);
}

export function doubleClickCard(/** @type {MouseEvent} */ event) {
  const art = selectedLayer()?.art;
  if (art) setFocus(art, pointOf(event));
  else byId("design-properties").querySelector("textarea")?.focus();
}

/**
 * A key that is held down makes one change, and so one step to undo.
 * @type {(delta: Point, resizes: boolean) => boolean}
 */
export const nudge = ([x, y], resizes) => {
  const [layer, seen] = [selectedLayer(), store.seen];
  const box = layer && (pending?.id === layer.id ? pending.box : layer.box);
  if (layer?.stacked) tell("A text in a stack follows the one before it. Move the stack, or reorder it in the list.");
  if (!layer || !box || store.side?.readOnly) return false;
  /** @type {Box} */
  const moved = resizes ? [box[0], box[1], Math.max(box[2] + x, 0.1), Math.max(box[3] + y, 0.1)] : [box[0] + x, box[1] + y, box[2], box[3]];
  if (pending?.id !== layer.id) finishNudge();
  pending = { id: layer.id, box: moved };
  clearTimeout(nudging);
  saveNudge = () => saveBox(layer.id, moved, seen);
  nudging = setTimeout(finishNudge, NUDGE_PAUSE);
  showBoxes();
  return true;
};

let saveNudge = () => {};

export function finishNudge() {
  if (!nudging) return;
  clearTimeout(nudging);
  nudging = 0;
  saveNudge();
}
