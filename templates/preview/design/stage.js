// The true picture of the card that is being designed, and the millimetres that lie over it.

import { byId, make, pressed, sharpWidth } from "../dom.js";
import { cutLine, drawGuides } from "../tile.js";

const image = /** @type {HTMLImageElement} */ (byId("stage-face"));
export const stage = { scale: 1, bleed: 0, width: 1, height: 1 };

/** @type {(frame: Frame, key: string | null, onShown: () => void) => void} */
export const showStage = (frame, key, onShown) => {
  const room = byId("stage-room");
  const [across, down] = [frame.width + 2 * frame.bleed, frame.height + 2 * frame.bleed];
  const scale = Math.max(Math.min((room.clientWidth - 32) / across, (room.clientHeight - 32) / down, 14), 0.2);
  Object.assign(stage, { scale, bleed: frame.bleed, width: frame.width, height: frame.height });
  Object.assign(byId("stage").style, { width: `${across * scale}px`, height: `${down * scale}px` });
  const guides = pressed(byId("design-guides"));
  byId("stage-cut").style.clipPath = guides ? "" : cutLine(frame, scale, frame.bleed);
  drawGuides(byId("stage-guides"), frame, guides);
  image.hidden = !key;
  const address = `face/${key}.png?w=${sharpWidth(across * scale)}&alone=1`;
  image.onload = () => {
    image.dataset.loaded = image.getAttribute("src") ?? "";
    onShown();
  };
  image.onerror = () => {
    image.removeAttribute("src");
    onShown();
  };
  if (key && image.getAttribute("src") !== address) image.src = address;
  else if (image.complete) onShown();
};

export const isDrawing = () => !image.complete;

/** @type {(event: MouseEvent) => Point} */
export const pointOf = ({ clientX, clientY }) => {
  const { left, top } = byId("stage").getBoundingClientRect();
  return [(clientX - left) / stage.scale - stage.bleed, (clientY - top) / stage.scale - stage.bleed];
};

/** @type {(box: Box, point: Point) => boolean} */
export const holds = ([left, top, width, height], [x, y]) => x >= left && x <= left + width && y >= top && y <= top + height;

/** @type {<E extends HTMLElement>(element: E, box: Box, rotate?: number) => E} */
export const put = (element, [left, top, width, height], rotate = 0) => {
  const [x, y, across, down] = [left + stage.bleed, top + stage.bleed, width, height].map((length) => `${length * stage.scale}px`);
  Object.assign(element.style, { left: x, top: y, width: across, height: down, rotate: `${rotate}deg` });
  return element;
};

/**
 * Fills an element with a part of the card's picture, so that it moves with the pointer before it is drawn anew.
 * @type {(element: HTMLElement, box: Box) => void}
 */
export const carryPicture = (element, [left, top]) => {
  const at = [left, top].map((length) => `${-(length + stage.bleed) * stage.scale}px`).join(" ");
  element.style.background = `url("${image.dataset.loaded}") ${at} / ${byId("stage").clientWidth}px no-repeat`;
};

/**
 * Follows a pressed pointer. Escape gives the drag up. `end` is told whether it moved or was only a click.
 * @param {PointerEvent} start
 * @param {{move: (event: PointerEvent) => void, end: (event: PointerEvent | null, moved: boolean) => void}} on
 */
export function drag(start, { move, end }) {
  if (start.button !== 0) return;
  const done = new AbortController();
  let moved = false;
  const finish = (/** @type {PointerEvent | null} */ event) => {
    done.abort();
    delete document.body.dataset.dragging;
    end(event, moved);
  };
  const follow = (/** @type {PointerEvent} */ event) => {
    moved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 3;
    if (!moved) return;
    document.body.dataset.dragging = "true";
    move(event);
  };
  addEventListener("pointermove", follow, { signal: done.signal });
  addEventListener("pointerup", finish, { signal: done.signal });
  addEventListener("pointercancel", () => finish(null), { signal: done.signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && finish(null), { signal: done.signal });
}

/**
 * Drags a label with a field's name.
 * @param {PointerEvent} start
 * @param {string} name
 * @param {{over?: (point: Point) => void, drop: (point: Point | null, moved: boolean) => void}} on
 */
export function dragName(start, name, { over, drop }) {
  const label = make("div", { className: "carried" }, name);
  drag(start, {
    move(event) {
      Object.assign(label.style, { left: `${event.clientX + 10}px`, top: `${event.clientY + 10}px` });
      document.body.append(label);
      over?.(pointOf(event));
    },
    end(event, moved) {
      label.remove();
      drop(event && pointOf(event), moved);
    },
  });
}
