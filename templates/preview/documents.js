// The rulebook and the statistics. Each is asked for only while its view is open.

import { byId, make } from "./dom.js";

/**
 * A new frame loads behind the old one and takes over its place in the text, so nothing flashes.
 * @type {(view: HTMLElement, address: string, edition: string) => void}
 */
const showDocument = (view, address, edition) => {
  if (view.dataset.edition === edition) return;
  view.dataset.edition = edition;
  view.querySelector("iframe.loading")?.remove();
  const frame = make("iframe", { className: "loading", title: view.id.replace("-view", ""), src: address });
  frame.setAttribute("sandbox", "allow-same-origin allow-scripts allow-popups allow-popups-to-escape-sandbox allow-modals");
  const takeOver = () => {
    const old = [...view.querySelectorAll("iframe")].find((each) => each !== frame);
    const hadFocus = document.activeElement === old;
    if (old?.contentDocument) frame.contentWindow?.scrollTo({ top: old.contentWindow?.scrollY, behavior: "instant" });
    old?.remove();
    frame.className = "";
    if (hadFocus) frame.focus();
  };
  frame.addEventListener("load", takeOver, { once: true });
  view.append(frame);
};

export function showRulebook(/** @type {State} */ { deck, edition }) {
  if (!deck) return;
  const view = byId("rulebook-view");
  const [words] = view.children;
  words.textContent = deck.hasRules ? "Setting the rules…" : "This deck has no rules yet. Add sections under “rules” to see its rulebook.";
  if (deck.hasRules) return showDocument(view, "rules/rulebook.html", edition);
  view.replaceChildren(words);
  delete view.dataset.edition;
}

export function showStatistics(/** @type {State} */ { deck, edition }) {
  if (deck) showDocument(byId("statistics-view"), "statistics.html", edition);
}
