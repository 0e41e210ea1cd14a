// What the Design view knows, and the one queue through which it changes files.

import { byId } from "../dom.js";
import { ask, tell } from "../messages.js";
import { post } from "../writing.js";

export const store = {
  cardId: "",
  back: false,
  /** The id of a layer, or the name of a field. */
  selected: "",
  /** @type {Side | null} */
  side: null,
  /** @type {Choices} */
  choices: { keys: {}, fonts: [], pictures: [], themes: [] },
  /**
   * The versions of the files. Our own saves update this object, and anyone else's replace it, so a change
   * that was begun before an editor's save is sent with the old versions, and is refused.
   * @type {Record<string, string>}
   */
  seen: {},
  /** Changes that are not yet saved and shown. */
  waiting: 0,
  render: () => {},
};

export const selectedLayer = () => store.side?.layers.find((layer) => layer.id === store.selected);

export function select(/** @type {string} */ id) {
  store.selected = id;
  store.render();
}

let queue = Promise.resolve();

/** @type {(work: () => Promise<void>) => Promise<void>} */
const inTurn = (work) => {
  queue = queue.then(work).catch((error) => tell(error.message, true));
  return queue;
};

async function read() {
  const answer = await fetch(`design?${new URLSearchParams({ card: store.cardId })}${store.back ? "&back=1" : ""}`).catch(() => null);
  if (!answer?.ok) return;
  /** @type {Side} */
  const side = await answer.json();
  const changed = Object.entries(side.seen).some(([name, version]) => name in store.seen && store.seen[name] !== version);
  store.seen = changed ? { ...side.seen } : Object.assign(store.seen, side.seen);
  store.side = side;
}

/** With an edition, it does nothing if that one is shown already. */
export const refresh = (edition = "") =>
  inTurn(async () => {
    if (store.side?.edition === edition) return;
    await read();
    store.render();
  });

export async function readChoices() {
  const answer = await fetch("design/choices").catch(() => null);
  if (answer?.ok) store.choices = await answer.json();
}

/** @type {(asked: Asked, seen: Record<string, string>) => Promise<void>} */
const save = async (asked, seen) => {
  const { notice, saved } = await post("design", { ...asked, seen });
  Object.assign(seen, saved);
  if (notice || byId("notice").className) tell(notice);
  byId("saved").textContent = Object.keys(saved).length ? `Saved ${Object.keys(saved).join(" and ")}` : "";
};

const mayWriteDeck = (/** @type {Side} */ side) =>
  ask({
    title: "Keep the design in a deck file?",
    text: `${side.deckFile} is a plain list, and cardgen never changes it. The design can go in a deck.yaml beside it, which reads the list and prints as it does now.`,
    yes: "Write deck.yaml",
  });

/**
 * `describe` is called when the earlier changes are saved, so that it sees the files as they then are.
 * @param {(side: Side) => Asked | null} describe
 * @param {{seen?: Record<string, string>, after?: () => void}} more
 */
export function change(describe, { seen = store.seen, after } = {}) {
  store.waiting++;
  document.body.dataset.saving = "true";
  return inTurn(async () => {
    try {
      let asked = store.side && describe(store.side);
      if (asked && store.side?.bare && !store.side.readOnly && asked.do !== "redo" && asked.do !== "undo") {
        if (!(await mayWriteDeck(store.side))) return;
        await save({ do: "write-deck" }, seen);
        await read();
        asked = describe(store.side);
      }
      if (!asked) return;
      await save(asked, seen);
      after?.();
    } finally {
      await read();
      document.body.dataset.saving = String(--store.waiting > 0);
      store.render();
    }
  });
}

/**
 * An empty value takes the key out.
 * @type {(file: string, steps: Steps, value: Plain) => Edit}
 */
export const setting = (file, steps, value) => (value === "" ? { do: "remove", file, steps } : { do: "set", file, steps, value });

/** @type {(art: Art, point: Point) => void} */
export const setFocus = ({ picture }, [x, y]) => {
  const shares = [(x - picture[0]) / picture[2], (y - picture[1]) / picture[3]];
  saveFocus(shares.map((share) => `${Math.round(100 * Math.min(Math.max(share, 0), 1))}%`).join(" "));
};

export function saveFocus(/** @type {string} */ point) {
  const card = store.cardId;
  change(() => ({ do: "focus", label: "the art's focus", card, point }), {
    after: () => tell(`The crop of this card's art now keeps the point ${point} in view.`),
  });
}
