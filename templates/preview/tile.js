// One card on the table: a true picture of its face, cut to shape or shown with its guides.

import { forgetPicture, lazyPicture, make, makeSvg, sharpWidth, showPicture } from "./dom.js";
import { faceKey } from "./keys.js";

/**
 * `scale` is in CSS pixels to the millimetre. `part` is a further face of a card with a long text.
 * `via` may hold the picture's address back.
 * @typedef {(address: string) => Promise<string | null>} Via
 * @typedef {{back?: boolean, guides?: boolean, scale: number, level?: string, part?: Part, via?: Via}} Look
 */

export class Tile {
  /** @param {(card: Card) => void} [onOpen] */
  constructor(onOpen) {
    this.image = lazyPicture("");
    this.guides = makeSvg("svg", {});
    this.cut = make("span", { className: "cut" }, this.image, this.guides);
    this.name = make("span", { dir: "auto" });
    this.count = make("b");
    this.face = make("button", { className: "face", onclick: () => this.card && onOpen?.(this.card), disabled: !onOpen }, this.cut);
    this.element = make("figure", { className: "card" }, this.face, make("figcaption", {}, this.name, this.count));
    this.look = "";
    this.shown = { side: "", key: "" };
  }

  /** @type {(card: Card, deck: Deck, look: Look) => void} */
  show(card, deck, { back = false, guides = false, scale, level = "", part, via }) {
    const frame = deck.frames[(part ? part.back : back) ? card.backFrame : card.frontFrame];
    const blank = back && !card.hasBack && !part;
    const name = part
      ? `${card.name} (${[part.number > 1 && `card ${part.number}`, part.back && "back"].filter(Boolean).join(", ")})`
      : card.name;
    this.card = card;
    const look = JSON.stringify([card.id, name, card.count, blank, frame, guides, scale, level]);
    if (look !== this.look) {
      this.look = look;
      Object.assign(this.element.dataset, { [part ? "partOf" : "id"]: card.id, level, blank, unprinted: !card.count });
      this.name.textContent = this.face.ariaLabel = this.image.alt = name;
      this.count.textContent = `× ${card.count}`;
      this.shape(frame, guides, scale);
    }
    showPicture(this.image, async () => {
      const key = blank ? null : (part?.key ?? (await faceKey(deck.edition, card.id, back)));
      if (!key) return null;
      this.noteEdit(`${back} ${card.id}`, key);
      const address = `face/${key}.png?w=${sharpWidth((frame.width + 2 * frame.bleed) * scale)}`;
      return via ? via(address) : address;
    });
  }

  /**
   * A card that a save has changed lights up for a moment.
   * @type {(side: string, key: string) => void}
   */
  noteEdit(side, key) {
    if (side === this.shown.side && key !== this.shown.key) this.face.animate({ outlineColor: ["#fff", "#fff", "transparent"] }, 1200);
    this.shown = { side, key };
  }

  /** @type {(frame: Frame, guides: boolean, scale: number) => void} */
  shape(frame, guides, scale) {
    const { width, height, bleed } = frame;
    const shown = guides ? bleed : 0;
    const pixels = (/** @type {number} */ length) => `${length * scale}px`;
    this.element.style.width = pixels(width + 2 * shown);
    this.face.style.height = pixels(height + 2 * shown);
    Object.assign(this.image.style, {
      width: pixels(width + 2 * bleed),
      height: pixels(height + 2 * bleed),
      margin: pixels(shown - bleed),
    });
    this.cut.style.clipPath = guides ? "inset(0)" : cutLine(frame, scale, 0);
    drawGuides(this.guides, frame, guides);
  }

  discard() {
    forgetPicture(this.image);
  }
}

/**
 * A `clip-path`, for an element that reaches `margin` mm past the trim.
 * @type {(frame: Frame, scale: number, margin: number) => string}
 */
export const cutLine = ({ corner, trim }, scale, margin) =>
  corner
    ? `inset(${margin * scale}px round ${corner * scale}px)`
    : `polygon(${trim.map((point) => point.map((at) => `${(at + margin) * scale}px`).join(" "))})`;

/** @type {(svg: Element, frame: Frame, on: boolean) => void} */
export const drawGuides = (svg, frame, on) => {
  const { width, height, bleed } = frame;
  svg.setAttribute("viewBox", [-bleed, -bleed, width + 2 * bleed, height + 2 * bleed].join(" "));
  const paper = `M${-bleed} ${-bleed}H${width + bleed}V${height + bleed}H${-bleed}Z`;
  const [trim, safe] = [frame.trim, frame.safe].map((points) => `M${points.join(" ")}Z`);
  const lines = on ? Object.entries({ bleed: paper + trim, halo: safe, trim, safe }) : [];
  svg.replaceChildren(...lines.map(([name, d]) => makeSvg("path", { class: name, d })));
};
