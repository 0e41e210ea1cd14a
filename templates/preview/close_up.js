// The close-up of one card: every face that it has, its fields and its problems.

import { arrange, byId, focusIn, inputById, make, plural, pressed, redraw } from "./dom.js";
import { problemItem } from "./problems.js";
import { Tile } from "./tile.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("close-up"));
const shown = { id: "", place: 0, among: 0 };
/** @type {Tile[]} */
const tiles = [];
/** @type {State | null} */
let state = null;

export function openCard(/** @type {{id: string}} */ { id }) {
  shown.id = id;
  if (!dialog.open) dialog.showModal();
  showCloseUp();
}

export function showCloseUp(next = state) {
  state = next;
  if (!dialog.open || !state?.deck) return;
  const { deck, broken, problems } = state;
  // An id comes from the name, so a card that is renamed is known by its place.
  const card = deck.cards.find((each) => each.id === shown.id) ?? (deck.cards.length === shown.among ? deck.cards[shown.place] : null);
  if (!card) return dialog.close();
  Object.assign(shown, { id: card.id, place: deck.cards.indexOf(card), among: deck.cards.length });
  const further = (state.parts[card.id] ?? []).filter((part) => part.number > 1).map((part) => ({ part }));
  const sides = [{ back: false }, ...(card.hasBack ? [{ back: true }] : []), ...further];
  const scale = scaleFor([card.frontFrame, card.backFrame].slice(0, sides.length).map((each) => deck.frames[each]));
  while (tiles.length < sides.length) tiles.push(new Tile());
  arrange(
    byId("close-up-faces"),
    sides.map((_, at) => tiles[at].element),
  );
  for (const [at, side] of sides.entries()) tiles[at].show(card, deck, { ...side, guides: pressed(byId("guides")), scale });
  byId("close-up-name").textContent = card.name;
  byId("close-up-where").textContent = `${plural(card.count, card.piece ? "piece" : "card")} · ${card.where}`;
  byId("close-up-stale").hidden = !broken;
  const own = problems.filter((problem) => problem.card === card.id || (problem.level === "error" && (broken || !problem.card)));
  redraw(byId("close-up-problems"), own, () => own.map((problem) => problemItem(problem)));
  redraw(byId("close-up-fields"), card.fields, () =>
    card.fields.flatMap(([name, value]) => [make("dt", {}, name), make("dd", { dir: "auto" }, value)]),
  );
}

/** The sides stand side by side, unless they would then be smaller than the card in the grid. */
function scaleFor(/** @type {Frame[]} */ frames) {
  const bleed = pressed(byId("guides")) ? 2 * frames[0].bleed : 0;
  const widths = frames.map((frame) => frame.width + bleed);
  const room = innerWidth - (innerWidth > 860 ? 440 : 60);
  const tall = Math.min((innerHeight - 110) / Math.max(...frames.map((frame) => frame.height + bleed)), 7);
  const together = Math.min((room - 20) / widths.reduce((sum, width) => sum + width), tall);
  const least = inputById("zoom").valueAsNumber * 1.15 * Math.min(140 / Math.max(...widths), 1);
  const scale = together >= least ? together : Math.min(room / Math.max(...widths), Math.max(tall, least));
  byId("close-up-faces").style.maxWidth =
    innerWidth > 860 ? `${(together >= least ? widths[0] + (widths[1] ?? 0) : Math.max(...widths)) * scale + 94}px` : "";
  return scale;
}

/** @type {(step: number, matching: Card[]) => void} */
export const stepCloseUp = (step, matching) => {
  if (!dialog.open || !state?.deck) return;
  const cards = matching.some((card) => card.id === shown.id) ? matching : state.deck.cards;
  openCard(cards[(cards.findIndex((card) => card.id === shown.id) + step + cards.length) % cards.length]);
};

byId("close").onclick = () => dialog.close();
dialog.onclick = (/** @type {Event} */ event) => event.target === dialog && dialog.close();
// The focus goes to the card that was shown last, which need not be the one that was opened.
dialog.onclose = () => {
  const view = document.querySelector("main > section:not([hidden])");
  const tile = view?.querySelector(`.card[data-id="${CSS.escape(shown.id)}"] .face`);
  const opener = document.activeElement?.closest(".card");
  if (tile instanceof HTMLElement && opener?.getAttribute("data-id") !== shown.id) tile.focus();
  else if (view && (document.activeElement === document.body || dialog.contains(document.activeElement))) focusIn(view);
};
addEventListener("resize", () => showCloseUp());
