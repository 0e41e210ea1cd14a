// Small tools for the page. A deck's words only ever become text nodes, never markup.

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const inputById = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

export const buttonsIn = (/** @type {string} */ id) => [...byId(id).querySelectorAll("button")];

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Record<string, string>, ...children: Element[]) => Element} */
export const makeSvg = (tag, attributes, ...children) => {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
};

export const pressed = (/** @type {Element} */ button) => button.ariaPressed === "true";

/** @type {(button: Element, on: boolean) => void} */
export const press = (button, on) => button.setAttribute("aria-pressed", String(on));

/**
 * A button that is really disabled would lose the focus.
 * @type {(button: Element, on: boolean) => void}
 */
export const enable = (button, on) => button.setAttribute("aria-disabled", String(!on));

export const enabled = (/** @type {Element} */ button) => button.ariaDisabled !== "true";

/**
 * Moves only the children that are out of place. Where the focused one goes, its neighbour gets the focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  const [wanted, focused] = [new Set(children), document.activeElement];
  const place = [...parent.children].findIndex((child) => child.contains(focused));
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
  if (place < 0 || document.activeElement === focused) return;
  const heir = focused?.isConnected ? focused : children[Math.min(place, children.length - 1)];
  focusIn(heir ?? parent.closest("section, dialog") ?? parent);
}

/** Gives the focus to an element, or else to the first control in it. */
export function focusIn(/** @type {Element} */ element) {
  const controls = "button:enabled, input:enabled, select:enabled, textarea:enabled, [tabindex]";
  const all = [...(element.matches(controls) ? [element] : []), ...element.querySelectorAll(controls)];
  const found = all.find((each) => each.checkVisibility());
  if (found instanceof HTMLElement) found.focus({ preventScroll: true });
}

/**
 * Draws a container's children anew only when `shown` has changed.
 * @type {(parent: HTMLElement, shown: unknown, children: () => Element[]) => void}
 */
export const redraw = (parent, shown, children) => {
  if (parent.dataset.shown === JSON.stringify(shown)) return;
  parent.dataset.shown = JSON.stringify(shown);
  arrange(parent, children());
};

/**
 * Keeps the choice, if it is still offered.
 * @param {HTMLElement & {value: string}} select
 * @param {string[][]} choices each a value and its label
 */
export function offer(select, choices) {
  const chosen = select.value;
  redraw(select, choices, () => choices.map(([value, label]) => make("option", { value, selected: value === chosen }, label)));
}

// Pictures are drawn on demand, so each is asked for only when it comes near the screen.
/** @typedef {() => string | null | Promise<string | null>} Find */
/** @type {WeakMap<Element, Find>} */
const wanted = new WeakMap();
const near = new WeakSet();
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      near[isIntersecting ? "add" : "delete"](target);
      if (isIntersecting && target instanceof HTMLImageElement) load(target);
    }
  },
  /** @type {IntersectionObserverInit} */ ({ scrollMargin: "150px" }),
);

async function load(/** @type {HTMLImageElement} */ image) {
  const find = wanted.get(image);
  const address = await find?.();
  if (!address || find !== wanted.get(image)) return;
  if (image.getAttribute("src") === address && !image.dataset.failed) return;
  image.onerror = () => {
    image.dataset.failed = "true";
    // A save came between the asking and the answer, and the picture is still wanted.
    if (find !== wanted.get(image)) load(image);
  };
  image.src = address;
}

export function lazyPicture(/** @type {string} */ alt) {
  const image = make("img", { alt, draggable: false });
  image.onload = () => {
    delete image.dataset.failed;
    image.dataset.loaded = image.getAttribute("src") ?? "";
  };
  return image;
}

/**
 * `find` gives the address. The earlier picture stays until the new one has come.
 * @type {(image: HTMLImageElement, find: Find) => void}
 */
export const showPicture = (image, find) => {
  wanted.set(image, find);
  observer.observe(image);
  if (near.has(image) && image.isConnected) load(image);
};

export const forgetPicture = (/** @type {Element} */ image) => observer.unobserve(image);

/** Few widths, so that the browser's cache serves most changes of size. */
export function sharpWidth(/** @type {number} */ cssPixels) {
  const needed = cssPixels * Math.max(devicePixelRatio, 1.5);
  return [280, 400, 560, 800, 1120, 1600].find((width) => width >= needed) ?? 2200;
}
