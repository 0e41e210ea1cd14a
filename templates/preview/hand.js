// The hand view: a sample hand from the shuffled copies. It keeps its cards while they are edited.

import { openCard } from "./close_up.js";
import { arrange, byId, enable, inputById, offer, plural } from "./dom.js";
import { Tile } from "./tile.js";

/** @type {Deck} */
let deck;
/** @type {{card: Card, draw: number, tile: Tile}[]} `draw` is the deal's step that gave the card */
let hand = [];
let dealt = "";

const chosenDeal = () => deck.deals.find((deal) => deal.label === inputById("deal-from").value) ?? deck.deals[0];
const termsOf = (/** @type {Deal} */ { label, draws }) => JSON.stringify([label, draws.map((draw) => draw.size)]);

/** One entry for each copy that is not in the hand. */
function stock(/** @type {number} */ draw) {
  const left = (/** @type {Card} */ card) => Math.max(card.count - hand.filter((held) => held.card === card).length, 0);
  return chosenDeal().draws[draw].cards.flatMap((number) => Array.from({ length: left(deck.cards[number]) }, () => deck.cards[number]));
}

/** @type {(draw: number, size: number) => void} */
const take = (draw, size) => {
  const left = stock(draw);
  for (let taken = 0; taken < size && left.length; taken++) {
    const [card] = left.splice(Math.floor(Math.random() * left.length), 1);
    hand.push({ card, draw, tile: new Tile(openCard) });
  }
};

function deal() {
  if (!deck) return;
  const { draws, fixed } = chosenDeal();
  for (const { tile } of hand) tile.discard();
  [hand, dealt] = [[], termsOf(chosenDeal())];
  for (const [at, draw] of draws.entries()) take(at, Math.min(fixed ? draw.size : inputById("hand-size").valueAsNumber || 1, 60));
  show();
}

/**
 * The same card after a save. An id may come from a card's place, and a name may be what was edited.
 * @type {(card: Card, before: Deck) => Card | undefined}
 */
const successor = (card, before) => {
  const says = (/** @type {Card} */ each) => JSON.stringify(each.fields.filter(([name]) => name !== "id"));
  const twins = deck.cards.filter((each) => says(each) === says(card));
  const found = twins.find((each) => each.id === card.id) ?? twins[0] ?? deck.cards.find((each) => each.id === card.id);
  const inPlace = deck.cards.length === before.cards.length ? deck.cards[before.cards.indexOf(card)] : undefined;
  return found ?? (before.cards.some((each) => each.id === inPlace?.id) ? undefined : inPlace);
};

/** A card that could no longer be dealt gives way to one that can. */
function follow(/** @type {Deck} */ before) {
  const held = hand;
  hand = [];
  const lost = held.filter((each) => {
    const card = successor(each.card, before);
    if (!card || !stock(each.draw).includes(card)) return true;
    hand.push({ ...each, card });
    return false;
  });
  for (const { draw, tile } of lost) {
    tile.discard();
    take(draw, 1);
  }
  show();
}

function show() {
  const widest = Math.max(1, ...hand.map(({ card }) => deck.frames[card.frontFrame].width));
  const scale = Math.min(Math.max(((innerWidth - 80) / hand.length - 18) / widest, 2.6), 4.6);
  for (const { card, tile } of hand) tile.show(card, deck, { scale });
  arrange(
    byId("hand"),
    hand.map(({ tile }) => tile.element),
  );
  const held = (/** @type {CardType} */ type) => hand.filter(({ card }) => card.type === type.name).length;
  const mix = deck.types.filter(held).map((type) => `${held(type)} ${type.label}`);
  byId("hand-mix").textContent = mix.join(" · ") || plural(hand.length, "card");
  byId("hand-size-label").hidden = chosenDeal().fixed;
  enable(byId("draw"), stock(chosenDeal().draws.length - 1).length > 0);
}

export function showHand(/** @type {State} */ state) {
  if (!state.deck) return;
  const before = deck;
  deck = state.deck;
  offer(
    inputById("deal-from"),
    deck.deals.map(({ label }) => [label, label]),
  );
  if (dealt === termsOf(chosenDeal())) follow(before);
  else deal();
}

byId("deal").onclick = byId("deal-from").onchange = byId("hand-size").onchange = deal;
byId("draw").onclick = () => {
  if (!deck) return;
  take(chosenDeal().draws.length - 1, 1);
  show();
};
