// Follows the server's state, and hands it to the view that is open.

import { matchingCards, showCards } from "./cards.js";
import { openCard, showCloseUp, stepCloseUp } from "./close_up.js";
import { designKey, showDesign } from "./design/view.js";
import { showRulebook, showStatistics } from "./documents.js";
import { byId, enable, enabled, focusIn, plural } from "./dom.js";
import { showHand } from "./hand.js";
import { tell } from "./messages.js";
import { showProblems, showStatus } from "./problems.js";
import { showSheets } from "./sheets.js";
import { post } from "./writing.js";

/** @type {Record<string, (state: State) => unknown>} */
const VIEWS = {
  cards: showCards,
  design: showDesign,
  hand: showHand,
  sheets: showSheets,
  rulebook: showRulebook,
  statistics: showStatistics,
};
/** @type {State | null} */
let state = null;

const openView = () => Object.keys(VIEWS).find((name) => location.hash === `#${name}`) ?? "cards";

function showView() {
  const focused = document.activeElement?.closest("main > section");
  for (const link of byId("views").querySelectorAll("a")) {
    const on = link.hash === `#${openView()}`;
    link.ariaCurrent = on ? "page" : null;
    byId(`${link.hash.slice(1)}-view`).hidden = !on;
    if (on && focused && focused.id !== `${openView()}-view`) link.focus();
  }
  if (state) VIEWS[openView()](state);
}

/** @param {string} name */
function goToView(name) {
  if (openView() !== name) history.pushState(null, "", `#${name}`);
  showView();
}

function show(/** @type {State} */ state) {
  const { deck } = state;
  Object.assign(document.body.dataset, { broken: state.broken, settled: state.settled });
  if (deck) {
    deck.edition = state.edition;
    byId("title").textContent = deck.title;
    byId("counts").textContent =
      `${plural(deck.copies, "card")} · ${deck.cards.filter((card) => card.count && !card.piece).length} different`;
    document.body.style.setProperty("--deck", deck.color);
  }
  document.title = `${state.errors ? "⚠ " : ""}${deck?.title ?? "cardgen"} · preview`;
  byId("pull").hidden = !state.canPull;
  showProblems(state, openCard);
  showView();
  showCloseUp(state);
}

// A hidden tab lets go of its request, since a browser allows all the tabs of one server only six.
async function follow() {
  let seen = "";
  for (;;) {
    const hidden = new AbortController();
    const letGo = () => document.hidden && hidden.abort();
    document.addEventListener("visibilitychange", letGo);
    let next = null;
    try {
      const answer = await fetch(`state?seen=${seen}`, { signal: hidden.signal });
      if (answer.status !== 204) next = await answer.json();
    } catch {
      seen = "";
      if (!hidden.signal.aborted) showStatus("offline", "The preview has stopped");
      await new Promise((resume) => setTimeout(resume, hidden.signal.aborted ? 0 : 1000));
    }
    document.removeEventListener("visibilitychange", letGo);
    if (next) {
      [state, seen] = [next, next.tag];
      show(next);
    }
    if (document.hidden) await new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true }));
  }
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  "/": () => {
    goToView("cards");
    byId("search").focus();
  },
  p: () => byId("get-pdf").click(),
  b: () => byId("flip").click(),
  g: () => byId("guides").click(),
  d: () => openView() === "hand" && byId("deal").click(),
  ArrowLeft: () => stepCloseUp(-1, matchingCards()),
  ArrowRight: () => stepCloseUp(1, matchingCards()),
};

addEventListener("keydown", (event) => {
  const dialog = document.querySelector("dialog[open]");
  if (dialog?.id === "question") return;
  if (!dialog && openView() === "design" && designKey(event)) return event.preventDefault();
  if (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    (event.target instanceof Element && event.target.matches("input, select, textarea"))
  )
    return;
  if (dialog ? event.key === "/" || event.key === "p" : event.key.startsWith("Arrow")) return;
  const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});
byId("get-pdf").onclick = () => {
  goToView("sheets");
  focusIn(byId("downloads"));
};
byId("pull").onclick = async () => {
  if (!enabled(byId("pull"))) return;
  enable(byId("pull"), false);
  tell("Pulling…");
  await post("pull").then(
    ({ lines }) => tell(lines.join("\n")),
    (error) => tell(error.message, true),
  );
  enable(byId("pull"), true);
};
addEventListener("hashchange", showView);
showView();
follow();
