// The list of layers, from the top down, and the buttons that add, reorder, copy and delete them.

import { arrange, enable, enabled, make } from "../dom.js";
import { finishNudge, titleOf } from "./boxes.js";
import { button, heading, still } from "./controls.js";
import { drag, dragName, holds, stage } from "./stage.js";
import { change, select, selectedLayer, store } from "./store.js";

/** @type {Record<string, string>} */
const SIGNS = { text: "T", image: "▣", icon: "★", shape: "◆", group: "☰" };
const PICTURE = /\.(png|jpe?g|webp|svg|gif|bmp|tiff?|avif)$/i;

const placeOf = (/** @type {Layer} */ layer) => Number(layer.steps.at(-1));
const listOf = (/** @type {Layer} */ layer) => [layer.file, ...layer.steps.slice(0, -1)].join(" ");
const siblings = (/** @type {Layer} */ layer) =>
  (store.side?.layers ?? []).filter((each) => listOf(each) === listOf(layer) && each.parent === layer.parent);

/** @type {(verb: string, plan: (layer: Layer) => {edits: Edit[], next: string} | null) => void} */
const changeSelected = (verb, plan) => {
  finishNudge();
  let next = "";
  const describe = () => {
    const layer = selectedLayer();
    const planned = layer && plan(layer);
    if (!layer || !planned) return null;
    next = planned.next;
    return { do: "edit", label: `${verb} ${titleOf(layer)}`, edits: planned.edits };
  };
  change(describe, { after: () => Object.assign(store, { selected: next }) });
};

/** @type {(layer: Layer, to: Layer | undefined) => {edits: Edit[], next: string} | null} */
const moving = (layer, to) => (to ? { edits: [{ do: "move", file: layer.file, steps: layer.steps, at: placeOf(to) }], next: to.id } : null);

/** A stack reads downwards, so its texts are listed in their order. Other layers are listed from the top. */
const neighbour = (/** @type {Layer} */ layer, /** @type {number} */ up) =>
  siblings(layer)[siblings(layer).indexOf(layer) + (layer.stacked ? -up : up)];

export const raise = (/** @type {number} */ up) => changeSelected("reordering", (layer) => moving(layer, neighbour(layer, up)));

export const copyLayer = () =>
  changeSelected("copying", (layer) => {
    const [file, steps] = [layer.file, [...layer.steps.slice(0, -1), placeOf(layer) + 1]];
    const named = layer.values.name ? [{ do: "set", file, steps: [...steps, "name"], value: `${layer.values.name} copy` }] : [];
    return { edits: [{ do: "copy", file, steps: layer.steps }, ...named], next: [file, ...steps].join(" ") };
  });

export const deleteLayer = () =>
  changeSelected("deleting", (layer) => ({ edits: [{ do: "remove", file: layer.file, steps: layer.steps }], next: "" }));

/**
 * A new layer goes into the selected stack or empty group, or else on top of all.
 * @type {(entry: Record<string, Plain>, size: Point, at?: Point | null) => void}
 */
const add = (entry, [width, height], at = null) => {
  let next = "";
  const describe = (/** @type {Side} */ side) => {
    const chosen = selectedLayer();
    const group = at
      ? undefined
      : chosen?.kind === "group"
        ? chosen
        : side.layers.find((each) => chosen?.stacked && each.id === chosen.parent);
    const stacks = Boolean(group && (group.stacked || group.values.stack));
    const holder = stacks && !entry.text && !entry.icon ? undefined : group;
    const [file, steps] = holder ? [holder.file, [...holder.steps, "group"]] : [side.layerFile, ["layers"]];
    const place = Math.max(-1, ...side.layers.filter((each) => listOf(each) === [file, ...steps].join(" ")).map(placeOf)) + 1;
    const within = holder?.box ?? side.named.card;
    const [x, y] = at ?? [within[2] / 2, within[3] / 2];
    const box = [x - width / 2, y - height / 2, width, height].map((length) => Number(length.toFixed(1)));
    const value = holder && stacks ? (entry.text ? { text: entry.text } : entry) : entry.group ? entry : { ...entry, box };
    next = [file, ...steps, place].join(" ");
    return { do: "edit", label: "adding a layer", edits: [{ do: "insert", file, steps, at: place, value }] };
  };
  change(describe, { after: () => Object.assign(store, { selected: next }) });
};

/** @type {(field: Field, at?: Point | null) => void} */
const addField = ({ name, expression, sample, places }, at) => {
  if (places.includes("art") || PICTURE.test(sample)) return add({ name, image: expression }, [40, 30], at);
  if (places.includes("icon")) return add({ name, icon: expression }, [10, 10], at);
  const isLong = places.includes("text") || sample.length > 30;
  add(
    { name, text: expression, size: isLong ? 9 : 12, align: "center", valign: "middle" },
    isLong ? [48, 20] : [sample.length > 3 ? 36 : 10, 8],
    at,
  );
};

/** @returns {Control} */
function list() {
  const element = make("div", { id: "layers", role: "group", ariaLabel: "Layers" });
  /** @type {Map<string, HTMLButtonElement>} */
  const rows = new Map();
  const rowFor = (/** @type {string} */ id) => {
    const row =
      rows.get(id) ??
      make("button", { value: id, onclick: () => select(id), onpointerdown: (event) => dragRow(event, id, rows) }, make("i"), make("span"));
    rows.set(id, row);
    return row;
  };
  /** @type {(parent: string | null, depth: number) => HTMLElement[]} */
  const under = (parent, depth) => {
    const layers = (store.side?.layers ?? []).filter((layer) => layer.parent === parent);
    return (layers[0]?.stacked ? layers : layers.reverse()).flatMap((layer) => {
      const row = rowFor(layer.id);
      [row.children[0].textContent, row.children[1].textContent] = [SIGNS[layer.kind], titleOf(layer)];
      Object.assign(row, {
        className: layer.drawn ? "" : "absent",
        ariaLabel: titleOf(layer),
        ariaPressed: String(layer.id === store.selected),
      });
      row.title = `${layer.file}:${layer.line}${layer.drawn ? "" : ", not on this card"}`;
      row.style.paddingLeft = `${8 + 16 * depth}px`;
      return [row, ...under(layer.id, depth + 1)];
    });
  };
  let shown = "";
  const update = () => {
    const hadFocus = element.contains(document.activeElement);
    arrange(element, under(null, 0));
    if (shown === store.selected || !rows.get(store.selected)?.isConnected) return;
    shown = store.selected;
    element.scrollTop = Math.min(Math.max(element.scrollTop, rowFor(shown).offsetTop + 30 - element.clientHeight), rowFor(shown).offsetTop);
    if (hadFocus) rowFor(shown).focus();
  };
  return { element, update };
}

/** @type {(start: PointerEvent, id: string, rows: Map<string, HTMLElement>) => void} */
const dragRow = (start, id, rows) => {
  const layer = store.side?.layers.find((each) => each.id === id);
  if (!layer || store.side?.readOnly) return;
  const target = (/** @type {PointerEvent} */ { clientY }) => {
    const away = (/** @type {Layer} */ each) => Math.abs((rows.get(each.id)?.getBoundingClientRect().top ?? 0) + 14 - clientY);
    return siblings(layer).sort((one, other) => away(one) - away(other))[0];
  };
  const mark = (/** @type {string} */ marked) => {
    for (const [each, row] of rows) row.toggleAttribute("data-target", each === marked);
  };
  drag(start, {
    move: (event) => mark(target(event).id),
    end(event, moved) {
      mark("");
      if (!event || !moved) return;
      const to = target(event);
      select(id);
      changeSelected("reordering", (each) => moving(each, to));
    },
  });
};

/** @returns {Control} */
function tools() {
  /** @type {[string, string, () => void, (layer: Layer) => boolean][]} */
  const actions = [
    ["↑", "Move up the list", () => raise(1), (layer) => Boolean(neighbour(layer, 1))],
    ["↓", "Move down the list", () => raise(-1), (layer) => Boolean(neighbour(layer, -1))],
    ["Copy", "Copy the layer", copyLayer, () => true],
    ["Delete", "Delete the layer", deleteLayer, () => true],
  ];
  const buttons = actions.map(([text, title, act]) =>
    make("button", { title, ariaLabel: title, onclick: ({ target }) => enabled(/** @type {Element} */ (target)) && act() }, text),
  );
  const update = () => {
    const layer = selectedLayer();
    for (const [at, each] of buttons.entries()) enable(each, Boolean(layer && actions[at][3](layer)));
  };
  return { element: make("div", { className: "buttons" }, ...buttons), update };
}

function fieldButton(/** @type {Field} */ field) {
  const drop = (/** @type {Point | null} */ point, /** @type {boolean} */ moved) => {
    if (point && (!moved || holds([0, 0, stage.width, stage.height], point))) addField(field, moved ? point : null);
  };
  // A click from the keyboard has no pointer, and so no `detail`.
  const onclick = (/** @type {MouseEvent} */ { detail }) => detail || addField(field);
  const onpointerdown = (/** @type {PointerEvent} */ event) => store.side?.readOnly || dragName(event, field.header, { drop });
  return make("button", { className: "field", ariaLabel: `Add the field ${field.header}`, onclick, onpointerdown }, field.header);
}

/** @type {(side: Side) => Control[]} */
export const layerList = (side) => {
  const adders = [
    button("Text", () => add({ text: "Text", size: 12, align: "center", valign: "middle" }, [30, 8])),
    button("Picture", () => add({ image: store.choices.pictures[0] ?? "" }, [30, 30])),
    button("Icon", () => add({ icon: "star" }, [10, 10])),
    button("Shape", () => add({ shape: "rectangle", fill: "shade" }, [20, 12])),
    button("Group", () => add({ name: "group", group: [] }, [0, 0]), "Layers that you add while a group is selected go into it"),
  ];
  return [
    heading("Layers"),
    tools(),
    list(),
    heading("Add"),
    still(make("div", { className: "buttons", id: "adders" }, ...adders.map((each) => each.element))),
    heading("Drag a field onto the card"),
    still(make("div", { className: "buttons" }, ...side.fields.map(fieldButton))),
  ];
};
