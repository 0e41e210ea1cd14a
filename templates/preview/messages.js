// A message that lies over the page, and a question that must be answered.

import { byId } from "./dom.js";

let fading = 0;

/** An error stays until it is dismissed. */
export function tell(/** @type {string} */ text, isError = false) {
  clearTimeout(fading);
  byId("notice-text").textContent = text.trim();
  Object.assign(byId("notice"), { hidden: !text, className: isError ? "error" : "" });
  if (text && !isError) fading = setTimeout(() => tell(""), 12_000);
}

/**
 * Without `yes`, something in the body answers, by calling `answer`.
 * @param {{title: string, text?: string, yes?: string, body?: Node[]}} question
 * @returns {Promise<string>} empty for no
 */
export function ask({ title, text = "", yes = "", body = [] }) {
  byId("question-title").textContent = title;
  Object.assign(byId("question-text"), { textContent: text, hidden: !text });
  Object.assign(byId("question-yes"), { textContent: yes, hidden: !yes });
  byId("question-body").replaceChildren(...body);
  dialog.returnValue = "";
  dialog.showModal();
  if (!body.length) byId("question-yes").focus();
  return new Promise((give) => dialog.addEventListener("close", () => give(dialog.returnValue), { once: true }));
}

const dialog = /** @type {HTMLDialogElement} */ (byId("question"));

export const answer = (/** @type {string} */ value) => dialog.close(value);

byId("question-yes").onclick = () => answer("yes");
byId("question-no").onclick = () => answer("");
byId("hide-notice").onclick = () => tell("");
