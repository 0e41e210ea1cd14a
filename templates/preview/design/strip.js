// The strip of the whole deck, under the card that is being designed.

import { arrange, byId, press } from "../dom.js";
import { worstLevels } from "../problems.js";
import { Tile } from "../tile.js";
import { isDrawing } from "./stage.js";
import { store } from "./store.js";

const HEIGHT = 104;
const POKER_HEIGHT = 88.9;
/** @type {Map<string, Tile>} */
const tiles = new Map();
/** @type {Set<string>} */
const fetched = new Set();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

const isBusy = () => store.waiting > 0 || isDrawing() || Boolean(document.body.dataset.dragging);

/**
 * The server draws one face at a time, and the large card must never wait behind a row of small ones.
 * @type {(address: string, edition: string) => Promise<string | null>}
 */
const inTurn = async (address, edition) => {
  const alone = `${address}&alone=1`;
  const load = async () => {
    while (isBusy()) await new Promise((resume) => setTimeout(resume, 50));
    if (fetched.has(alone) || edition !== store.side?.edition) return;
    const answer = await fetch(alone);
    if (answer.ok && (await answer.blob())) fetched.add(alone);
  };
  if (!fetched.has(alone)) {
    queue = queue.then(load).catch(() => null);
    await queue;
  }
  return fetched.has(alone) ? alone : null;
};

/** @type {(state: State, onOpen: (id: string) => void) => void} */
export const showStrip = (state, onOpen) => {
  if (!state.deck) return;
  const [deck, levels] = [state.deck, worstLevels(state)];
  const ids = new Set(deck.cards.map((card) => card.id));
  for (const [id, tile] of tiles) if (!ids.has(id) && tiles.delete(id)) tile.discard();
  const elements = deck.cards.map((card) => {
    const tile = tiles.get(card.id) ?? new Tile(({ id }) => onOpen(id));
    tiles.set(card.id, tile);
    const scale = HEIGHT / Math.max(deck.frames[store.back ? card.backFrame : card.frontFrame].height, POKER_HEIGHT);
    tile.show(card, deck, { back: store.back, scale, level: levels.get(card.id), via: (address) => inTurn(address, deck.edition) });
    press(tile.face, card.id === store.cardId);
    return tile.element;
  });
  arrange(byId("strip"), elements);
};

export function scrollStripTo(/** @type {string} */ id) {
  const [element, strip] = [tiles.get(id)?.element, byId("strip")];
  const left = (element?.offsetLeft ?? strip.scrollLeft) - strip.scrollLeft;
  if (left < 0 || left > strip.clientWidth - HEIGHT) strip.scrollBy({ left: left - strip.clientWidth / 2 });
}
