// With a built-in theme: the list of fields, the places that they can be dragged to, and each one's panel.

import { arrange, byId, make, press } from "../dom.js";
import { tell } from "../messages.js";
import { colorPicker, heading, iconPicker, menu, remark, row, tick, together, typed } from "./controls.js";
import { dragName, holds, pointOf, put, stage } from "./stage.js";
import { change, saveFocus, select, setFocus, setting, store } from "./store.js";

/** @type {[place: string, label: string, zone: Box][]} Each zone is in hundredths of the card. */
const PLACES = [
  ["title", "Title", [24, 0, 52, 11]],
  ["subtitle", "Subtitle", [24, 11, 52, 7]],
  ["top-left", "Top left", [0, 0, 24, 18]],
  ["top-right", "Top right", [76, 0, 24, 18]],
  ["bottom-left", "Bottom left", [0, 86, 24, 14]],
  ["bottom-right", "Bottom right", [76, 86, 24, 14]],
  ["corners", "Both corners", [0, 18, 24, 14]],
  ["band", "Type band", [0, 46, 76, 8]],
  ["gem", "Rarity mark", [76, 46, 24, 8]],
  ["stats", "Row of figures", [0, 54, 100, 9]],
  ["text", "Paragraph", [0, 63, 64, 15]],
  ["list", "List", [64, 63, 36, 15]],
  ["flavor", "Flavour text", [0, 78, 100, 8]],
  ["footer", "Footer", [24, 86, 52, 14]],
  ["art", "Art", [24, 18, 52, 14]],
  ["icon", "Large icon", [24, 32, 52, 14]],
  ["color", "Card's colour", [76, 18, 24, 28]],
  ["back", "On the back", [0, 32, 24, 14]],
];
const FOCUSES = ["top", "center", "bottom", "left", "right"];
const zones = PLACES.map(([place, label]) => make("div", { className: "zone", title: place }, label));
const mark = make("div", { className: "hover" });
let onlyThisType = false;

const fieldNamed = (/** @type {string} */ name) => store.side?.fields.find((field) => field.name === name);
const mainPlace = (/** @type {Field | undefined} */ field) => field?.places.find((place) => place !== "color") ?? field?.places[0] ?? "";

/** @type {(name: string, what: string, settings: (field: Field) => [Steps, Plain][]) => void} */
const setField = (name, what, settings) => {
  change((side) => {
    const field = fieldNamed(name);
    if (!field) return null;
    const type = field.ownType ?? (onlyThisType ? side.type : null);
    const edits = settings(field).map(([steps, value]) =>
      setting(side.deckFile, [...field.steps, ...(type ? ["types", type] : []), ...steps], value),
    );
    return { do: "edit", label: `the ${what} of ${field.header}`, edits };
  });
};

/** @type {(places: string[]) => [Steps, Plain][]} */
const showing = (places) => [[["show"], places.length > 1 ? places : (places[0] ?? false)]];

/**
 * A field that also gives the card its colour goes on doing so.
 * @type {(name: string, place: string) => void}
 */
const setPlace = (name, place) =>
  setField(name, "place", (field) =>
    showing(place ? [...new Set([place, ...field.places.filter((each) => each === "color" && field.places.length > 1)])] : []),
  );

/** @type {(zone: Box) => Box} */
const onCard = (zone) => /** @type {Box} */ (zone.map((share, at) => (share * (at % 2 ? stage.height : stage.width)) / 100));
const placeAt = (/** @type {Point} */ point) => PLACES.find(([, , zone]) => holds(onCard(zone), point))?.[0];

/** @type {(start: PointerEvent, field: Field, onClick: (point: Point) => void) => void} */
const dragField = (start, field, onClick) =>
  dragName(start, field.header, {
    over(point) {
      for (const [at, [place, , zone]] of PLACES.entries()) put(zones[at], onCard(zone)).classList.toggle("over", place === placeAt(point));
      arrange(byId("overlay"), zones);
    },
    drop(point, moved) {
      const place = point && placeAt(point);
      arrange(byId("overlay"), []);
      if (point && !moved) return onClick(point);
      select(field.name);
      if (place === "color") setField(field.name, "place", ({ places }) => showing([...new Set([...places, place])]));
      else if (place) setPlace(field.name, place);
    },
  });

export function pressThemedCard(/** @type {PointerEvent} */ start) {
  const { boxes, art, readOnly } = /** @type {Side} */ (store.side);
  const found = boxes.findLast(({ box }) => holds(box, pointOf(start)));
  const field = found && fieldNamed(found.field);
  if (!field || readOnly) return;
  dragField(start, field, (point) => {
    select(field.name);
    if (art && String(art.box) === String(found.box)) setFocus(art, point);
  });
}

export function showFieldBox() {
  const found = store.side?.boxes.find(({ field }) => field === store.selected);
  if (!document.body.dataset.dragging) arrange(byId("overlay"), found ? [put(mark, found.box)] : []);
}

/** @type {(field: Field) => Control} */
const fieldRow = (field) => {
  const { name, header, builtIn } = field;
  const label = make("button", { className: "field", title: "Drag it onto the card", onclick: () => select(name) }, header);
  label.onpointerdown = (event) => store.side?.readOnly || dragField(event, field, () => {});
  const set = (/** @type {string} */ place) => {
    select(name);
    if (place || !builtIn) setPlace(name, place);
    else tell(`${header} is a built-in field. It can be moved, but not hidden.`);
  };
  const place = menu(`Place of ${header}`, { get: () => mainPlace(fieldNamed(name)), set }, () => [
    ...PLACES.map(([value, text]) => [value, text]),
    ["", "Not printed"],
  ]);
  const update = () => {
    place.update();
    press(label, store.selected === name);
  };
  return { element: make("div", { className: "placing" }, label, place.element), update };
};

/** @type {(side: Side) => Control[]} */
export const fieldList = (side) => {
  const setOnly = (/** @type {boolean} */ on) => {
    onlyThisType = on;
  };
  const typed = side.type ? [tick(`Change only the type ${side.type}`, () => onlyThisType, setOnly)] : [];
  return [heading("Fields"), remark("Drag a field onto the card, or choose its place."), ...side.fields.map(fieldRow), ...typed];
};

/** @type {(about: string) => Control} */
export const focusRow = (about) => {
  const buttons = make(
    "div",
    { className: "buttons" },
    ...FOCUSES.map((point) => make("button", { ariaLabel: `Keep the ${point} in view`, onclick: () => saveFocus(point) }, point)),
  );
  return together(make("div", {}, make("h2", {}, "This card's art keeps in view"), buttons, remark(about).element), []);
};

/** @type {(field: Field) => Control[]} */
export const fieldProperties = ({ name, header, colors, ownType }) => {
  /** @type {(key: "icon" | "color" | "label", none: string) => import("./controls.js").Value} */
  const value = (key, none) => ({
    get: () => fieldNamed(name)?.[key] ?? "",
    set: (text) => setField(name, key, () => [[[key], text || none]]),
  });
  const colorOf = (/** @type {string} */ word) => ({
    get: () => fieldNamed(name)?.colors.find(([each]) => each === word)?.[1] ?? "",
    set: (/** @type {string} */ color) => setField(name, "colours", () => [[["colors", word], color]]),
  });
  const colours = (/** @type {boolean} */ on) =>
    setField(name, "place", ({ places }) => showing([...places.filter((each) => each !== "color"), ...(on ? ["color"] : [])]));
  return [
    heading(header),
    ...(ownType ? [remark(`The type ${ownType} has its own settings for this field.`)] : []),
    row("Icon", "The icon beside the value.", iconPicker("Icon", value("icon", "none"))),
    row("Colour", "The colour of its badge or icon.", colorPicker("Colour", value("color", ""), false)),
    row("Label", "The words before or under the value.", typed("Label", value("label", "false"), { placeholder: "none" })),
    tick(
      "Repeat the icon in place of the number",
      () => Boolean(fieldNamed(name)?.pips),
      (on) => setField(name, "pips", () => [[["as"], on ? "pips" : "number"]]),
    ),
    tick("It gives the card its colour", () => Boolean(fieldNamed(name)?.places.includes("color")), colours),
    ...colors.map(([word]) => row(word, "", colorPicker(`Colour of ${word}`, colorOf(word), false))),
  ];
};
