// The parts of a panel: boxes to type in, menus, switches, and the colour and icon pickers.

import { make, makeSvg, offer } from "../dom.js";
import { answer, ask } from "../messages.js";
import { store } from "./store.js";

/** @typedef {{get: () => string, set: (value: string) => void}} Value */

const PLAIN_COLORS = ["white", "black", "transparent", "crimson", "gold", "teal", "navy"];
let lists = 0;

/** @type {(label: string, about: string, ...controls: Control[]) => Control} */
export const row = (label, about, ...controls) =>
  together(
    make("div", { className: "row", title: about }, make("span", {}, label), make("div", {}, ...controls.map((each) => each.element))),
    controls,
  );

/** @type {(element: HTMLElement, controls: Control[]) => Control} */
export const together = (element, controls) => ({
  element,
  update() {
    for (const control of controls) control.update();
  },
});

export const still = (/** @type {HTMLElement} */ element) => ({ element, update() {} });

export const heading = (/** @type {string} */ text) => still(make("h2", {}, text));

export const remark = (/** @type {string} */ text) => still(make("p", { className: "quiet" }, text));

/** @type {(text: string, onclick: () => void, title?: string) => Control} */
export const button = (text, onclick, title = "") => still(make("button", { onclick, title }, text));

/**
 * It is saved on Enter or on leaving it. What is being typed is never replaced by news from the server.
 * @param {string} label
 * @param {Value} value
 * @param {{placeholder?: string, suggestions?: () => string[], lines?: number}} more
 * @returns {Control}
 */
export function typed(label, { get, set }, { placeholder = "", suggestions, lines = 0 } = {}) {
  const common = { ariaLabel: label, placeholder, spellcheck: false, autocomplete: /** @type {const} */ ("off") };
  const input = lines ? make("textarea", { ...common, rows: lines }) : make("input", { ...common, type: "text" });
  const list = make("datalist", { id: `suggestions-${lists++}` });
  if (suggestions) input.setAttribute("list", list.id);
  let isTyping = false;
  input.oninput = () => {
    isTyping = true;
  };
  input.onchange = input.onblur = () => {
    if (isTyping && input.value.trim() !== get()) set(input.value.trim());
    isTyping = false;
  };
  input.onkeydown = (event) => {
    if (event.key === "Escape") [isTyping, input.value] = [false, get()];
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    input.dispatchEvent(new Event("change"));
  };
  const update = () => {
    if (!isTyping && !store.waiting && input.value !== get()) input.value = get();
    if (suggestions && !list.children.length) list.append(...suggestions().map((value) => make("option", { value })));
  };
  input.value = get();
  return { element: make("span", { className: "typed" }, input, list), update };
}

/** @type {(label: string, value: Value, choices: () => string[][]) => Control} */
export const menu = (label, { get, set }, choices) => {
  const select = make("select", { ariaLabel: label, onchange: () => set(select.value) });
  const update = () => {
    offer(select, choices().some(([value]) => value === get()) ? choices() : [[get(), get()], ...choices()]);
    if (!store.waiting) select.value = get();
  };
  return { element: select, update };
};

/** @type {(label: string, get: () => boolean, set: (on: boolean) => void) => Control} */
export const tick = (label, get, set) => {
  const input = make("input", { type: "checkbox", onchange: () => set(input.checked) });
  const update = () => {
    if (!store.waiting) input.checked = get();
  };
  return { element: make("label", { className: "tick" }, input, label), update };
};

const painter = make("canvas").getContext("2d");

function asHex(/** @type {string} */ color) {
  if (!painter) return "#000000";
  painter.fillStyle = "#000000";
  painter.fillStyle = (store.side?.colors[color] ?? color).replace(/^(#\w{6})\w\w$/, "$1");
  return /^#\w{6}$/.test(painter.fillStyle) ? painter.fillStyle : "#000000";
}

/**
 * `ofCard` also offers the names of the card's own colours, which only layers know.
 * @type {(label: string, value: Value, ofCard?: boolean) => Control}
 */
export const colorPicker = (label, value, ofCard = true) => {
  const swatch = make("input", { type: "color", ariaLabel: `Pick ${label.toLowerCase()}`, onchange: () => value.set(swatch.value) });
  const suggestions = () => [
    ...(ofCard ? Object.keys(store.side?.colors ?? {}) : []),
    ...PLAIN_COLORS.filter((name) => ofCard || name !== "transparent"),
  ];
  const name = typed(label, value, { placeholder: "none", suggestions });
  const update = () => {
    name.update();
    if (swatch.dataset.shown !== asHex(value.get())) swatch.value = swatch.dataset.shown = asHex(value.get());
    swatch.className = value.get() ? "" : "unset";
  };
  return { element: make("span", { className: "pair" }, swatch, name.element), update };
};

function chooseIcon() {
  const grid = make("div", { className: "icons" });
  const search = make("input", { type: "search", ariaLabel: "Search the icons", placeholder: "Search, as in dragon or hit points" });
  const show = async () => {
    const phrase = search.value;
    /** @type {{name: string, path: string | null}[]} */
    const found = await (await fetch(`design/icons?${new URLSearchParams({ q: phrase })}`)).json();
    if (phrase !== search.value) return;
    const picture = (/** @type {string | null} */ d) => makeSvg("svg", { viewBox: "0 0 24 24" }, makeSvg("path", { d: d ?? "" }));
    const buttons = found.map(({ name, path }) =>
      make("button", { value: name, title: name, onclick: () => answer(name) }, picture(path), make("span", {}, name)),
    );
    grid.replaceChildren(...(found.length ? buttons : ["No icon has that word."]));
  };
  search.oninput = show;
  search.onkeydown = async (event) => {
    if (event.key !== "Enter") return;
    await show();
    grid.querySelector("button")?.click();
  };
  show();
  return ask({ title: "Choose an icon", body: [search, grid] });
}

/** @type {(label: string, value: Value, suggestions?: () => string[]) => Control} */
export const iconPicker = (label, value, suggestions) => {
  const name = typed(label, value, { placeholder: "none", suggestions });
  const onclick = async () => {
    const chosen = await chooseIcon();
    if (chosen) value.set(chosen);
  };
  return together(
    make(
      "span",
      { className: "pair" },
      name.element,
      make("button", { ariaLabel: `Choose the ${label.toLowerCase()}`, onclick }, "Choose…"),
    ),
    [name],
  );
};

/** A panel is made anew only for another subject, so that its controls keep the focus. */
export class Panel {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.subject = "";
    /** @type {Control[]} */
    this.controls = [];
  }

  /** @type {(subject: unknown, controls: () => Control[]) => void} */
  show(subject, controls) {
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    if (this.subject !== JSON.stringify(subject)) {
      this.subject = JSON.stringify(subject);
      this.controls = controls();
      this.element.replaceChildren(
        make("fieldset", { disabled: store.side?.readOnly }, ...this.controls.map((control) => control.element)),
      );
    }
    for (const control of this.controls) control.update();
    if (!focused || focused.isConnected || this.element.contains(document.activeElement)) return;
    const name = (/** @type {Element} */ each) => each.ariaLabel ?? (each.closest("label") ?? each).textContent;
    const all = /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll("button, input, select, textarea")]);
    (all.find((each) => name(each) === name(focused)) ?? all[0] ?? document.getElementById("undo")).focus();
  }
}
