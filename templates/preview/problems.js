// The status light, and the list of problems that lies over the cards.

import { byId, make, plural, redraw } from "./dom.js";

const panel = byId("problems");
let errors = "[]";

/** By card id. */
export const worstLevels = (/** @type {State} */ { problems }) =>
  new Map(problems.toReversed().map((problem) => [problem.card, problem.level]));

/**
 * @param {Problem} problem
 * @param {(() => void) | null} [onOpen]
 */
export function problemItem(problem, onOpen) {
  const item = make("li", { className: problem.level }, make("p", { className: "message" }, problem.message));
  const where = make("p", { className: "where" }, `${problem.where} · ${problem.rule}`);
  if (onOpen) where.append(make("button", { onclick: onOpen }, "Show the card"));
  item.append(where);
  if (problem.source) {
    const { start, end } = problem.source;
    const line = [...problem.source.line]; // positions count characters, not UTF-16 units
    const from = Math.max(start - 40, 0);
    const before = (from ? "…" : "") + line.slice(from, start).join("").trimStart();
    item.append(make("pre", {}, before, make("mark", {}, line.slice(start, end).join("")), line.slice(end, end + 120).join("")));
  }
  if (problem.hint) item.append(make("p", { className: "hint" }, problem.hint));
  return item;
}

/**
 * @param {State} state
 * @param {(card: {id: string}) => void} openCard
 */
export function showProblems(state, openCard) {
  const summary = [state.errors && plural(state.errors, "error"), state.warnings && plural(state.warnings, "warning")]
    .filter(Boolean)
    .join(", ");
  const level = state.errors ? "error" : state.warnings ? "warning" : state.settled ? "fine" : "busy";
  showStatus(level, summary || (state.settled ? "No problems" : "Checking…"));
  const stale = state.broken && state.deck ? " · these are the last good cards" : "";
  byId("problems-title").textContent = (summary || "Notes") + stale;
  if (!state.problems.length) open(false);
  const ids = new Set(state.deck?.cards.map((card) => card.id));
  const opener = (/** @type {Problem} */ { card }) => (card && ids.has(card) ? () => openCard({ id: card }) : null);
  redraw(byId("problem-list"), [state.problems, state.problems.map((each) => !opener(each))], () =>
    state.problems.map((each) => problemItem(each, opener(each))),
  );

  // New errors open the list, and it closes when they are mended. Otherwise it stays as the user left it.
  const now = JSON.stringify(state.problems.filter((p) => p.level === "error").map((p) => p.message));
  if (now !== errors) open(state.errors > 0);
  errors = now;
}

export function showStatus(/** @type {string} */ className, /** @type {string} */ textContent) {
  Object.assign(byId("status"), { className, textContent });
}

function open(/** @type {boolean} */ on) {
  if (!on && panel.contains(document.activeElement)) byId("status").focus();
  panel.hidden = !on;
  byId("status").ariaExpanded = String(on);
}

byId("status").onclick = () => {
  open(panel.hidden && byId("problem-list").children.length > 0);
  if (!panel.hidden) byId("hide-problems").focus();
};
panel.onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
  if (key === "Escape") open(false);
};
byId("hide-problems").onclick = () => open(false);
