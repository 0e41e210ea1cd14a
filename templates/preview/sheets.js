// The sheets view: the print options, the printer settings, the pages and the downloads.

import {
  arrange,
  buttonsIn,
  byId,
  enable,
  enabled,
  forgetPicture,
  inputById,
  lazyPicture,
  make,
  offer,
  press,
  pressed,
  redraw,
  sharpWidth,
  showPicture,
} from "./dom.js";
import { ask, tell } from "./messages.js";

/** What was chosen here. The rest is left to the deck and the command. */
const chosen = new URLSearchParams();
/** @type {{figure: HTMLElement, image: HTMLImageElement, caption: HTMLElement}[]} */
const pages = [];
/** @type {State | null} */
let state = null;
let asked = "";

export async function showSheets(next = state) {
  state = next;
  const wanted = `${state?.edition} ${chosen}`;
  if (!state?.deck || wanted === asked) return;
  asked = wanted;
  const { deck } = state;
  for (const button of buttonsIn("downloads")) button.hidden = !deck.downloads.includes(button.value);
  if (!pages.length) say("Placing the cards…");
  byId("sheets").ariaBusy = "true";
  const answer = await fetch(`sheets?${chosen}`).catch(() => null);
  const text = await answer?.text().catch(() => undefined);
  if (wanted !== asked) return;
  byId("sheets").ariaBusy = "false";
  if (answer?.ok && text) return draw(JSON.parse(text), deck);
  asked = "";
  if (text)
    draw(
      {
        name: "",
        pages: 0,
        size: [1, 1],
        advice: [],
        layout: chosen.get("layout") ?? "",
        paper: chosen.get("paper") ?? "",
        lowInk: chosen.get("low_ink") === "true",
      },
      deck,
      text,
    );
}

function say(/** @type {string} */ textContent) {
  Object.assign(byId("no-sheets"), { hidden: !textContent, textContent });
}

// The terminal's advice names flags, and this page has buttons for them.
const forThePage = (/** @type {string} */ line) =>
  line.replace("use --layout duplex or --layout fold", "choose Duplex or Fold").replaceAll("`", "");

/** @type {(sheets: Sheets, deck: Deck, fault?: string) => void} */
const draw = ({ name, layout, paper, lowInk, pages: count, size, advice }, deck, fault = "") => {
  say(fault);
  redraw(byId("advice"), advice, () => advice.map((line) => make("li", {}, forThePage(line))));
  for (const button of buttonsIn("layouts")) press(button, button.value === layout);
  offer(
    inputById("paper"),
    [...new Set([...deck.papers, paper])].filter(Boolean).map((each) => [each, each]),
  );
  inputById("paper").value = paper;
  press(byId("low-ink"), lowInk);
  for (const page of pages.splice(count)) forgetPicture(page.image);
  for (let number = 0; number < count; number++) {
    if (!pages[number]) {
      const [image, caption] = [lazyPicture(""), make("figcaption")];
      pages[number] = { image, caption, figure: make("figure", {}, image, caption) };
    }
    const { image, caption } = pages[number];
    image.alt = caption.textContent =
      layout === "duplex" ? `Sheet ${(number >> 1) + 1}, ${number % 2 ? "back" : "front"}` : `Sheet ${number + 1}`;
    image.style.aspectRatio = size.join(" / ");
    showPicture(image, () => `sheet/${name}/${number}.png?w=${sharpWidth(Math.min(innerWidth, 620))}`);
  }
  arrange(
    byId("sheets"),
    pages.map((page) => page.figure),
  );
};

/** @type {(option: string, value: string) => void} */
const choose = (option, value) => {
  chosen.set(option, value);
  showSheets();
};

/** @type {(button: HTMLButtonElement, draft?: boolean) => Promise<void>} */
const download = async (button, draft = false) => {
  enable(button, false);
  tell("Making the PDF…");
  const answer = await fetch(`download/${button.value}.pdf?${chosen}${draft ? "&draft=1" : ""}`).catch(() => null);
  enable(button, true);
  if (answer?.ok) {
    const href = URL.createObjectURL(await answer.blob());
    make("a", { href, download: `${state?.deck?.title ?? "deck"} ${button.value}${draft ? " (draft)" : ""}.pdf` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return tell("The PDF is in your downloads. Print it at 100%, and not with “Fit to page”.");
  }
  const text = (await answer?.text()) ?? "The preview has stopped.";
  if (draft || answer?.status !== 422) return tell(text, true);
  tell("");
  const more = "\n\nA draft prints in spite of missing art, text that does not fit, and failed checks.";
  if (await ask({ title: "The deck has errors", text: text + more, yes: "Download a draft" })) await download(button, true);
};

for (const button of buttonsIn("layouts")) button.onclick = () => choose("layout", button.value);
for (const button of buttonsIn("downloads")) button.onclick = () => enabled(button) && download(button);
byId("paper").onchange = () => choose("paper", inputById("paper").value);
byId("low-ink").onclick = () => {
  press(byId("low-ink"), !pressed(byId("low-ink")));
  choose("low_ink", String(pressed(byId("low-ink"))));
};
