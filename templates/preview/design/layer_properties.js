// The panel of the selected layer. Its rows follow from the server's table of keys.

import { make } from "../dom.js";
import { saveBox, titleOf } from "./boxes.js";
import { colorPicker, heading, iconPicker, menu, remark, row, still, tick, together, typed } from "./controls.js";
import { focusRow } from "./fields.js";
import { change, setting, store } from "./store.js";

/** @typedef {import("./controls.js").Value} Value */
/** @typedef {{get: () => Plain | undefined, set: (update: (old: Plain | undefined) => Plain) => void}} Slot */

/** @type {Record<string, string>} */
const LABELS = {
  image: "Picture",
  color: "Colour",
  bullet_color: "Bullet colour",
  valign: "Vertical",
  when: "Only when",
  wrap: "Wrap lines",
  decor: "Ornament",
};
/** @type {Record<string, string[]>} The rows that stand in sight. The others are under More. */
const USUAL = {
  text: ["text", "box", "font", "size", "color", "bold", "italic", "capitals", "align", "valign", "outline", "shadow", "fill"],
  image: ["image", "box", "fit", "radius", "stroke", "shadow"],
  icon: ["icon", "box", "size", "color", "outline", "shadow", "repeat"],
  shape: ["shape", "box", "points", "fill", "stroke", "radius", "shadow"],
  group: ["box", "stack", "font", "size", "color", "bold", "align", "valign", "fill"],
};
const TRIANGLE = [
  ["50%", 0],
  ["100%", "100%"],
  [0, "100%"],
];
const DIRECTIONS = [
  ["180", "downwards"],
  ["90", "to the right"],
  ["135", "aslant"],
  ["radial", "from the middle"],
];
let showsMore = false;

/** @type {(value: Plain | undefined) => value is Record<string, Plain>} */
const isMapping = (value) => typeof value === "object" && !Array.isArray(value);
const filled = (/** @type {Record<string, Plain>} */ parts) => Object.fromEntries(Object.entries(parts).filter(([, part]) => part !== ""));
const expressions = () => (store.side?.fields ?? []).map((field) => field.expression);

/** @type {(id: string, key: string) => Slot} */
const slot = (id, key) => ({
  get: () => store.side?.layers.find((layer) => layer.id === id)?.values[key],
  set(update) {
    change((side) => {
      const layer = side.layers.find((each) => each.id === id);
      if (!layer) return null;
      const [{ file, steps, values, kind }, value] = [layer, update(layer.values[key])];
      const old = values[key];
      // Within a mapping only the parts that differ are written, so its comments and quotes stay.
      const edits =
        isMapping(old) && isMapping(value)
          ? Object.keys({ ...old, ...value }).map((part) => setting(file, [...steps, key, part], value[part] ?? ""))
          : [key === kind ? { do: "set", file, steps: [...steps, key], value } : setting(file, [...steps, key], value)];
      if (value === "polygon" && key === "shape" && !values.points) edits.push(setting(file, [...steps, "points"], TRIANGLE));
      return { do: "edit", label: `the ${(LABELS[key] ?? key).toLowerCase()} of ${titleOf(layer)}`, edits };
    });
  },
});

/** @type {(slot: Slot, form: string) => Value} */
const asText = ({ get, set }, form) => ({
  get() {
    const value = get() ?? "";
    return Array.isArray(value) ? value.map((each) => (Array.isArray(each) ? each.join(" ") : each)).join(", ") : String(value);
  },
  set: (text) =>
    set(() => {
      if (!text || text.includes("{") || (form !== "lengths" && form !== "points")) return text;
      const items = text.split(/\s*,\s*/);
      return form === "points" ? items.map((point) => point.split(/\s+/)) : items.length > 1 ? items : text;
    }),
});

/** @type {(label: string, slot: Slot) => Control[]} */
const edge = (label, { get, set }) => {
  /** @type {(value: Plain | undefined) => Record<string, Plain>} */
  const parts = (value) => (isMapping(value) ? value : { color: value ?? "" });
  /** @type {(name: string) => Value} */
  const part = (name) => ({
    get: () => String(parts(get())[name] ?? ""),
    set: (text) =>
      set((old) => {
        const all = filled({ ...parts(old), [name]: text });
        return name === "color" && (!text || !isMapping(old)) ? text : Object.keys(all).length ? all : "";
      }),
  });
  const width = typed(`${label} width`, part("width"), { placeholder: "mm" });
  width.element.classList.add("narrow");
  return [colorPicker(label, part("color")), width];
};

/** @type {(slot: Slot) => Control[]} */
const fill = ({ get, set }) => {
  const read = (/** @type {Plain | undefined} */ value) => {
    const parts = isMapping(value) ? value : { colors: value ?? [] };
    return { colors: [parts.colors ?? []].flat().map(String), way: parts.radial === "true" ? "radial" : String(parts.angle ?? 180) };
  };
  /** @type {(colors: string[], way: string) => Plain} */
  const write = (given, way) => {
    const colors = given.filter(Boolean);
    if (colors.length < 2) return colors[0] ?? "";
    return way === "180" ? colors : way === "radial" ? { colors, radial: true } : { colors, angle: way };
  };
  /** @type {(at: number) => Value} */
  const color = (at) => ({
    get: () => read(get()).colors[at] ?? "",
    set: (text) => set((old) => write(Object.assign(read(old).colors, { [at]: text }), read(old).way)),
  });
  const way = menu(
    "Direction of the fade",
    { get: () => read(get()).way, set: (text) => set((old) => write(read(old).colors, text)) },
    () => DIRECTIONS,
  );
  const rows = [
    row("Fill", "The colour of the box.", colorPicker("Fill", color(0))),
    row("Fade to", "A second colour makes a gradient.", colorPicker("Fade to", color(1))),
    row("", "", way),
  ];
  const hide = () => {
    for (const at of [1, 2]) rows[at].element.hidden = read(get()).colors.length < at;
  };
  return [...rows, { element: make("span"), update: hide }];
};

/** @type {(id: string) => Control} */
const box = (id) => {
  const layer = () => store.side?.layers.find((each) => each.id === id);
  const sides = ["Left", "Top", "Width", "Height"].map((label, at) => {
    const offset = () => (at < 2 ? (layer()?.within?.[at] ?? 0) : 0);
    const get = () => (layer()?.box ? String(Number(((layer()?.box?.[at] ?? 0) - offset()).toFixed(2))) : "");
    const set = (/** @type {string} */ text) => {
      const length = text.replace(/^(-?\d+),(\d+)$/, "$1.$2");
      slot(id, "box").set((old) =>
        (Array.isArray(old)
          ? old
          : (layer()?.box ?? [0, 0, 10, 10]).map((each, side) =>
              Number((each - (side < 2 ? (layer()?.within?.[side] ?? 0) : 0)).toFixed(2)),
            )
        ).with(at, length),
      );
    };
    const input = typed(label, { get, set });
    return together(make("label", {}, label, input.element), [input]);
  });
  const fillers = /** @type {const} */ (["safe", "card", "bleed"]).map((name) =>
    make("button", { title: `Fill the ${name === "safe" ? "safe zone" : name}`, onclick: () => slot(id, "box").set(() => name) }, name),
  );
  const centre = () => {
    const [own, card] = [layer()?.box, store.side?.named.card];
    if (own && card) saveBox(id, [(card[2] - own[2]) / 2, own[1], own[2], own[3]]);
  };
  const buttons = make(
    "div",
    { className: "buttons" },
    make("button", { onclick: centre, title: "Centre it across the card" }, "Centre"),
    ...fillers,
  );
  return together(make("div", { className: "box", title: "In millimetres" }, ...sides.map((side) => side.element), buttons), sides);
};

/** @type {(value: Value) => Control[]} */
const words = (value) => {
  const text = typed("Text", value, { lines: 3 });
  const options = (store.side?.fields ?? []).map((field) => make("option", { value: field.expression }, field.header));
  const fields = make("select", { ariaLabel: "Field to insert" }, ...options);
  const insert = () => {
    const input = text.element.querySelector("textarea");
    if (!input) return;
    input.setRangeText(fields.value, input.selectionStart, input.selectionEnd, "end");
    value.set(input.value.trim());
  };
  return [text, still(make("span", { className: "pair" }, fields, make("button", { onclick: insert }, "Insert")))];
};

/** @type {(layer: Layer, key: string) => Control[]} */
const rowsFor = ({ id, kind }, key) => {
  const { form, about, choices } = store.choices.keys[key];
  const label = LABELS[key] ?? key[0].toUpperCase() + key.slice(1).replace("_", " ");
  const value = asText(slot(id, key), form);
  const usual = key === kind ? [] : [["", "as usual"]];
  const same = (/** @type {string} */ each) => [each, each];
  const isOn = () => (value.get() ? /^(true|yes|on)$/i.test(value.get()) : key === "wrap");
  const conditions = () => expressions().map((each) => `${each.slice(3, -3)} is not none`);
  /** @type {Record<string, () => Control[]>} */
  const forms = {
    text: () => words(value),
    box: () => [box(id)],
    fill: () => fill(slot(id, key)),
    switch: () => [
      tick(label, isOn, (on) =>
        value.set(on === (key === "wrap") && !store.side?.layers.find((each) => each.id === id)?.parent ? "" : String(on)),
      ),
    ],
    edge: () => [row(label, about, ...edge(label, slot(id, key)))],
    color: () => [row(label, about, colorPicker(label, value))],
    icon: () => [row(label, about, iconPicker(label, value, expressions))],
    choice: () => [
      row(
        label,
        about,
        menu(label, value, () => [...usual, ...choices.map(same)]),
      ),
    ],
    font: () => [
      row(
        label,
        about,
        menu(label, value, () => [...usual, ...store.choices.fonts.map(same)]),
      ),
    ],
    picture: () => [
      row(
        label,
        about,
        menu(label, value, () => [...store.choices.pictures, ...expressions()].map(same)),
      ),
    ],
  };
  const suggestions = key === "when" ? conditions : key === "repeat" ? expressions : undefined;
  return forms[form]?.() ?? [row(label, about, typed(label, value, { suggestions }))];
};

/** @type {(layer: Layer) => Control[]} */
export const layerProperties = (layer) => {
  const { kind, stacked, values } = layer;
  const unfit = stacked ? ["box", "step", "rotate", "valign", "clip", "decor"] : kind === "icon" ? ["size"] : [];
  if (values.shape !== "polygon") unfit.push("points");
  const fits = (/** @type {string} */ key) => store.choices.keys[key]?.kinds.includes(kind) && !unfit.includes(key);
  const [usual, more] = [USUAL[kind], Object.keys(store.choices.keys).filter((key) => !USUAL[kind].includes(key))].map((keys) =>
    keys.filter(fits).flatMap((key) => rowsFor(layer, key)),
  );
  const details = make("details", { open: showsMore }, make("summary", {}, "More"), ...more.map((each) => each.element));
  details.ontoggle = () => {
    showsMore = details.open;
  };
  const where = remark(`${layer.file}, line ${layer.line}${layer.drawn ? "" : ". It is not on this card."}`);
  return [
    heading(titleOf(layer)),
    where,
    ...usual,
    ...(layer.art ? [focusRow("Or double-click the point of the art that must stay in view.")] : []),
    together(details, more),
  ];
};
