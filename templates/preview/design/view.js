// The Design view: its toolbar and keys, the panels for each kind of card, and the strip of the whole deck.

import { byId, enable, enabled, inputById, make, offer, press, pressed } from "../dom.js";
import { ask, tell } from "../messages.js";
import { doubleClickCard, finishNudge, hoverCard, nudge, pressCard, showBoxes } from "./boxes.js";
import { button, heading, menu, Panel, remark, row } from "./controls.js";
import { fieldList, fieldProperties, focusRow, pressThemedCard, showFieldBox } from "./fields.js";
import { copyLayer, deleteLayer, layerList, raise } from "./layer_list.js";
import { layerProperties } from "./layer_properties.js";
import { showStage } from "./stage.js";
import { change, readChoices, refresh, select, selectedLayer, setting, store } from "./store.js";
import { scrollStripTo, showStrip } from "./strip.js";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [parts, properties] = ["design-parts", "design-properties"].map((id) => new Panel(byId(id)));
/** @type {State | null} */
let state = null;
let place = 0;

export async function showDesign(/** @type {State} */ next) {
  const isNew = next.edition !== state?.edition;
  state = next;
  const cards = state.deck?.cards;
  if (!cards?.length) return;
  // A card that was renamed is known by its place.
  if (!cards.some((card) => card.id === store.cardId)) store.cardId = cards[Math.min(place, cards.length - 1)].id;
  if (isNew && !store.waiting && next.edition !== store.side?.edition) await readChoices();
  await refresh(next.edition);
  render();
}

function render() {
  const [deck, side] = [state?.deck, store.side];
  const card = deck?.cards.find((each) => each.id === store.cardId);
  if (!deck || !side || !card || byId("design-view").hidden) return;
  place = deck.cards.indexOf(card);
  offer(
    inputById("design-card"),
    deck.cards.map(({ id, name }) => [id, name]),
  );
  inputById("design-card").value = card.id;
  for (const name of /** @type {const} */ (["undo", "redo"])) {
    enable(byId(name), Boolean(side[name]));
    byId(name).title = side[name] ? `${byId(name).textContent} ${side[name]} (Ctrl+${name === "undo" ? "Z" : "Y"})` : "";
  }
  if (side.readOnly) byId("saved").textContent = "Read only";
  byId("stage").dataset.mode = side.mode;
  const showOverlay = side.mode === "layers" ? showBoxes : showFieldBox;
  // The rest of the deck waits, since the server draws one face at a time.
  showStage(deck.frames[store.back ? card.backFrame : card.frontFrame], side.key, () => {
    showOverlay();
    if (state && !store.waiting) showStrip(state, goTo);
  });
  showOverlay();
  showPanels(side);
}

function showPanels(/** @type {Side} */ side) {
  const [names, { mode }] = [side.fields.map((field) => field.name), side];
  if (mode === "layers") {
    const layer = selectedLayer();
    parts.show([mode, names], () => layerList(side));
    const subject = layer && [
      layer.id,
      layer.kind,
      layer.line,
      layer.drawn,
      layer.stacked,
      Boolean(layer.art),
      layer.values.name,
      layer.values.shape,
    ];
    return properties.show([mode, subject, side.layerFile], () => (layer ? layerProperties(layer) : layerHelp(side)));
  }
  const field = mode === "theme" ? side.fields.find((each) => each.name === store.selected) : undefined;
  parts.show([mode, names, side.type, side.template], () =>
    mode === "theme" ? fieldList(side) : [heading("This side"), remark(about(side))],
  );
  properties.show([mode, field?.name, field?.ownType, field?.colors.map(([word]) => word), Boolean(side.art)], () => [
    ...(field ? fieldProperties(field) : []),
    ...(side.art ? [focusRow("Or click the point of the art that must stay in view.")] : []),
    ...(mode === "theme" || mode === "plain-back" ? themeAndStarts() : []),
  ]);
}

const about = (/** @type {Side} */ { mode, template }) =>
  ({
    "plain-back": "The theme draws this back, from the deck's title, icon and colour.",
    answer: "This back shows the fields that are placed on the back. Turn the card over to move them.",
    none: "This card has no back.",
    picture: "This side is a finished picture, so it has nothing to move.",
  })[/** @type {string} */ (mode)] ?? `The HTML template ${template} draws this side. Change it in your editor, and each save shows here.`;

const layerHelp = (/** @type {Side} */ { layerFile }) => [
  heading(layerFile),
  remark(
    "Click a part of the card, or a layer in the list. Drag it to move it, and drag its handles to resize it. Hold Alt to drag without snapping.",
  ),
  remark("The arrow keys move it by 0.1 mm, or 1 mm with Shift. With Ctrl they resize it."),
  remark("Each change is saved at once, and Ctrl+Z takes it back."),
];

function themeAndStarts() {
  const set = (/** @type {string} */ theme) =>
    change((side) => ({ do: "edit", label: "the theme", edits: [setting(side.deckFile, ["theme"], theme)] }));
  return [
    heading("The whole deck"),
    row(
      "Theme",
      "",
      menu("Theme", { get: () => store.side?.theme ?? "", set }, () => store.choices.themes.map((name) => [name, name])),
    ),
    heading("Place everything freely"),
    remark("Layers are boxes that you can drag anywhere."),
    button("Turn this look into layers", () => startLayers()),
    button("Start from a frame picture…", startFromFrame),
  ];
}

/** @param {string} [picture] */
function startLayers(picture) {
  const { cardId: card, back } = store;
  change(() => ({ do: "start-layers", label: "the change to layers", card, back, picture }));
}

async function startFromFrame() {
  await readChoices();
  const { pictures } = store.choices;
  if (!pictures.length)
    return tell("There is no picture in the deck's folder. Save your frame there as PNG, JPEG or SVG, and press this again.", true);
  const likely = pictures.find((name) => (store.back ? /back/i : /frame|border|template|front/i).test(name)) ?? pictures[0];
  const list = make(
    "select",
    { ariaLabel: "Frame picture", size: Math.min(Math.max(pictures.length, 2), 8) },
    ...pictures.map((name) => make("option", { value: name, selected: name === likely }, name)),
  );
  const text = "These are the pictures in the deck's folder. If the frame has a clear window, the art goes behind it.";
  if (await ask({ title: "Start from a frame picture", text, body: [list], yes: "Use this frame" })) startLayers(list.value);
}

function goTo(/** @type {string} */ id) {
  finishNudge();
  store.cardId = id;
  scrollStripTo(id);
  refresh();
}

function step(/** @type {number} */ by) {
  const cards = state?.deck?.cards ?? [];
  const card = cards.at((cards.findIndex((each) => each.id === store.cardId) + by) % cards.length);
  if (card) goTo(card.id);
}

function takeBack(/** @type {"undo" | "redo"} */ name) {
  finishNudge();
  change((side) => (side[name] ? { do: name } : null));
}

/** Says whether the key was the Design view's. */
export function designKey(/** @type {KeyboardEvent} */ event) {
  const { key, shiftKey, altKey, target } = event;
  const command = event.ctrlKey || event.metaKey;
  const isTyping = target instanceof Element && target.matches('input[type="text"], textarea');
  if (command && /^[zy]$/i.test(key) && !isTyping) takeBack(key.toLowerCase() === "z" && !shiftKey ? "undo" : "redo");
  else if (isTyping || (target instanceof Element && target.matches("input, select"))) return false;
  else if (altKey && (key === "ArrowUp" || key === "ArrowDown")) raise(-ARROWS[key][1]);
  else if (ARROWS[key] && !altKey) return nudge(/** @type {Point} */ (ARROWS[key].map((way) => way * (shiftKey ? 1 : 0.1))), command);
  else if (command && key === "d" && selectedLayer()) copyLayer();
  else if (command && !altKey) return false;
  else if (key === "Delete" || key === "Backspace") deleteLayer();
  else if (key === "Escape" && !document.body.dataset.dragging) select("");
  else {
    const id = { "[": "previous-card", "]": "next-card", l: "longest", b: "design-back", g: "design-guides" }[key.toLowerCase()];
    if (id) byId(id).click();
    return Boolean(id);
  }
  return true;
}

store.render = render;
byId("previous-card").onclick = () => step(-1);
byId("next-card").onclick = () => step(1);
byId("design-card").onchange = () => goTo(inputById("design-card").value);
byId("longest").onclick = () => store.side && goTo(store.side.longest);
byId("undo").onclick = () => enabled(byId("undo")) && takeBack("undo");
byId("redo").onclick = () => enabled(byId("redo")) && takeBack("redo");
byId("design-back").onclick = () => {
  finishNudge();
  store.back = !store.back;
  press(byId("design-back"), store.back);
  refresh();
};
byId("design-guides").onclick = () => {
  press(byId("design-guides"), !pressed(byId("design-guides")));
  render();
};
const hasLayers = () => store.side?.mode === "layers";
byId("stage-room").onpointerdown = (event) => (hasLayers() ? pressCard(event) : store.side?.mode === "theme" && pressThemedCard(event));
byId("stage").onpointermove = byId("stage").onpointerleave = (event) => hasLayers() && hoverCard(event);
byId("stage").ondblclick = (event) => hasLayers() && doubleClickCard(event);
new ResizeObserver(render).observe(byId("stage-room"));
