// The cards view, with its search and filters.

import { openCard, showCloseUp } from "./close_up.js";
import { arrange, buttonsIn, byId, inputById, make, offer, press, pressed, redraw } from "./dom.js";
import { worstLevels } from "./problems.js";
import { Tile } from "./tile.js";

const LARGEST_PIECE = 120; // mm; a board is shown no larger
/** @type {Map<string, Tile>} */
const tiles = new Map();
/** @type {State | null} */
let state = null;
/** @type {string | null} */
let type = null;
/** @type {Card[]} */
let matching = [];

export const matchingCards = () => matching;

// A keyboard has one apostrophe, one quote and one dash, where a word processor has several.
const folded = (/** @type {string} */ text) =>
  text
    .replace(/[‘’‚‛ʼ´`′]/g, "'")
    .replace(/[“”„«»″]/g, '"')
    .replace(/[‐‑‒–—−]/g, "-")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase();

/** @type {(card: Card, words: string[]) => boolean} */
const matches = (card, words) => {
  const pile = inputById("pile").value;
  if ((type !== null && card.type !== type) || (pile && card.pile !== pile)) return false;
  if (words.length) card.folded ??= folded(card.words);
  return words.every((word) => card.folded?.includes(word));
};

export function showCards(next = state) {
  state = next;
  if (!state?.deck) return;
  const { deck, parts } = state;
  showFilters(deck);
  const words = folded(inputById("search").value).split(/\s+/).filter(Boolean);
  matching = deck.cards.filter((card) => matches(card, words));
  const levels = worstLevels(state);
  const look = { back: pressed(byId("flip")), guides: pressed(byId("guides")), scale: inputById("zoom").valueAsNumber };
  const shown = matching.flatMap((card) =>
    [undefined, ...(look.back ? [] : (parts[card.id] ?? []))].map((part, number) => {
      const name = `${number} ${card.id}`;
      const tile = tiles.get(name) ?? new Tile(openCard);
      tiles.set(name, tile);
      const { width, height } = deck.frames[card.frontFrame];
      const scale = look.scale * (card.piece ? Math.min(LARGEST_PIECE / Math.max(width, height), 1) : 1);
      tile.show(card, deck, { ...look, scale, part, level: levels.get(card.id) });
      return tile.element;
    }),
  );
  const ids = new Set(deck.cards.map((card) => card.id));
  for (const [name, tile] of tiles) if (!ids.has(tile.card?.id ?? "") && tiles.delete(name)) tile.discard();
  arrange(byId("cards"), shown);
  byId("legend").hidden = !look.guides;
  byId("matches").textContent = matching.length < deck.cards.length ? `${matching.length} of ${deck.cards.length}` : "";
  Object.assign(byId("no-cards"), { hidden: matching.length > 0, textContent: "No card matches." });
}

function showFilters(/** @type {Deck} */ deck) {
  offer(inputById("pile"), [["", "Every pile"], ...deck.piles.map((pile) => [pile.name, pile.label])]);
  byId("pile").hidden = deck.piles.length < 2;
  if (!deck.types.some((each) => each.name === type)) type = null;
  redraw(byId("types"), deck.types, () => deck.types.map(typeChip));
  for (const chip of buttonsIn("types")) press(chip, chip.value === type);
}

function typeChip(/** @type {CardType} */ { name, label, color }) {
  const dot = make("i");
  dot.style.background = color;
  const onclick = () => {
    type = type === name ? null : name;
    showCards();
  };
  return make("button", { value: name, onclick }, dot, label);
}

for (const id of ["search", "pile", "zoom"]) byId(id).oninput = () => showCards();
for (const button of [byId("flip"), byId("guides")]) {
  button.onclick = () => {
    press(button, !pressed(button));
    showCards();
    showCloseUp();
  };
}
