// Asks the server, many cards at a time, for the names of their pictures. A name changes only with the look.

const MOST_AT_ONCE = 60;
/** @type {{edition: string, keys: Map<string, Promise<string | null>>}} */
const known = { edition: "", keys: new Map() };
/** @type {{side: string, give: (key: string | null) => void}[]} */
const waiting = [];

/** @type {(edition: string, id: string, back: boolean) => Promise<string | null> | undefined} */
export const faceKey = (edition, id, back) => {
  if (edition !== known.edition) Object.assign(known, { edition, keys: new Map() });
  const side = String(new URLSearchParams({ [back ? "back" : "front"]: id }));
  if (!known.keys.has(side)) {
    known.keys.set(side, new Promise((give) => waiting.push({ side, give })));
    queueMicrotask(ask);
  }
  return known.keys.get(side);
};

async function ask() {
  const asked = waiting.splice(0, MOST_AT_ONCE);
  if (!asked.length) return;
  const keys = await fetch(`keys?${asked.map(({ side }) => side).join("&")}`)
    .then((answer) => answer.json())
    .catch(() => null);
  asked.forEach(({ side, give }, place) => {
    if (!keys) known.keys.delete(side);
    give(keys?.[place] ?? null);
  });
}
