// Adds search, the reader's place, card pictures and the dark switch to a page that reads without them.
(() => {
  const one = (selector, within = document) => within.querySelector(selector);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const root = document.documentElement;
  const ROW = "\ufdd0"; // no text holds this character
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const targetOf = (hash) => {
    try {
      return document.getElementById(decodeURIComponent(hash.slice(1)));
    } catch {
      return null;
    }
  };
  const titleOf = (topic) => one(".heading > :first-child", topic).textContent.trim();
  const above = (element) => {
    const topic = element?.closest(".topic");
    return topic ? [...above(topic.parentElement), topic] : [];
  };

  // Back closes a card, the search or the menu. One entry in the history stands for them all.
  const overlays = (() => {
    const open = new Map();
    let held = null; // the address at which that entry was added, while it is the current one
    let top = 0;
    addEventListener("popstate", () => {
      const left = held === location.href && !history.state?.overlay, wasOpen = open.size > 0;
      held = history.state?.overlay ? location.href : null;
      for (const close of [...open.values()]) close();
      if (!left) return;
      // With nothing left to close, the reader meant to go further back.
      if (wasOpen) requestAnimationFrame(() => scrollTo(0, top));
      else history.back();
    });
    addEventListener("click", (event) => {
      const link = event.target.closest?.("a[href^='#']");
      if (!link || !held || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      held = null;
      history.replaceState(null, "");
      location.replace(link.href);
    });
    return (name, close) => {
      if (!close) return open.delete(name);
      open.set(name, close);
      top = scrollY;
      if (!held) history.pushState({ overlay: true }, ""), (held = location.href);
    };
  })();

  function shade() {
    const button = one(".shade"), system = matchMedia("(prefers-color-scheme: dark)"), key = "cardgen-shade";
    const dark = () => (root.dataset.shade ? root.dataset.shade === "dark" : system.matches);
    const show = () => button.setAttribute("aria-pressed", dark());
    try {
      if (localStorage[key]) root.dataset.shade = localStorage[key];
    } catch {} // some browsers give a page from disk no storage
    button.addEventListener("click", () => {
      root.dataset.shade = dark() ? "light" : "dark";
      show();
      try {
        localStorage[key] = root.dataset.shade;
      } catch {}
    });
    system.addEventListener("change", show);
    show();
  }

  function menu() {
    const button = one(".menu"), contents = one(".contents");
    const set = (open) => {
      root.classList.toggle("menu-open", open);
      button.setAttribute("aria-expanded", open);
      overlays("menu", open && (() => set(false)));
      if (open) (one("[aria-current]", contents) || one("a", contents))?.focus();
    };
    button.addEventListener("click", () => set(!root.classList.contains("menu-open")));
    for (const type of ["click", "focusin"]) {
      document.addEventListener(type, ({ target }) => {
        if (!button.contains(target) && (!contents.contains(target) || (type === "click" && target.closest("a")))) set(false);
      });
    }
    document.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && root.classList.contains("menu-open")) set(false), button.focus();
    });
  }

  function place() {
    const topics = all(".topic"), trail = one(".breadcrumb ol"), home = trail.firstElementChild;
    const contents = one(".contents"), [previous, next] = all(".pager a");
    let current, pinnedAt = null;
    function show(topic) {
      if (topic === current) return;
      current = topic;
      const link = (to) => make("a", { href: `#${to.id}` }, titleOf(to));
      trail.replaceChildren(home, ...above(topic).map((to) => make("li", {}, link(to))));
      trail.scrollLeft = root.dir === "rtl" ? -trail.scrollWidth : trail.scrollWidth;
      const index = topics.indexOf(topic);
      for (const [button, to] of [[previous, topics[index - 1]], [next, topics[index + 1]]]) {
        if (to) button.href = `#${to.id}`;
        else button.removeAttribute("href");
        one("b", button).textContent = to ? titleOf(to) : "";
      }
      for (const entry of contents ? all("a", contents) : []) {
        if (targetOf(entry.hash) !== topic) entry.removeAttribute("aria-current");
        else {
          entry.setAttribute("aria-current", "location");
          const offset = entry.offsetTop - contents.scrollTop;
          if (offset < 40 || offset > contents.clientHeight - 80) contents.scrollTop = entry.offsetTop - contents.clientHeight / 2;
        }
      }
    }
    function follow() {
      // The last sections may be too short to reach the top, so a jump holds until the reader scrolls.
      if (pinnedAt !== null && Math.abs(scrollY - pinnedAt) < 4) return;
      pinnedAt = null;
      show(topics.findLast((topic) => topic.getBoundingClientRect().top < 150) || null);
    }
    function jumped() {
      const target = targetOf(location.hash), box = target?.getBoundingClientRect();
      if (!box || box.top < -4 || box.top > innerHeight) return follow();
      pinnedAt = scrollY;
      show(target.closest(".topic"));
    }
    addEventListener("scroll", follow, { passive: true });
    addEventListener("hashchange", jumped);
    addEventListener("load", jumped);
    document.addEventListener("click", ({ target }) => target.closest("a[href^='#']") && setTimeout(jumped));
    document.addEventListener("keydown", (event) => {
      const button = { "[": previous, "]": next }[event.key];
      if (button?.href && !event.target.closest("input") && !event.metaKey) button.click();
    });
    jumped();
  }

  // A line for each row, in which every cell has its heading.
  function rowsOf(table) {
    const [head = [], ...rows] = [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent.replace(/\s+/g, " ").trim()));
    const labelled = (cell, at) => (head[at] ? `${head[at]}: ${cell}` : cell);
    const byPlayers = ([name, ...cells]) => `${name}: ${cells.map((cell, at) => `${cell} (${`${head[0]} ${head[at + 1]}`.trim()})`).join(", ")}`;
    const lines = rows.map((row) => (table.matches(".setup") ? byPlayers(row) : row.map((cell, at) => cell && labelled(cell, at)).filter(Boolean).join(" · ")));
    return ["", table.caption?.textContent || "", ...lines, ""].join(ROW);
  }

  function textOf(element) {
    const copy = element.cloneNode(true);
    for (const part of all("[data-title], .asked, .mentions, .count, .badge, .provisional-note, .spot, .seat-title", copy)) part.remove();
    for (const table of all("table", copy)) table.replaceWith(rowsOf(table));
    for (const part of all("p, li, div, br, .caption, .aside, .cg-gap", copy)) part.before(" "), part.after(" ");
    return copy.textContent.replace(/\s+/g, " ").split(ROW).map((line) => line.trim()).filter(Boolean).join("\n");
  }

  function entries() {
    return all("[data-find]").map((element) => {
      const path = above(element), isSection = element.dataset.find === "section";
      const icons = all("[data-icon]", element).map((icon) => icon.dataset.icon);
      return {
        id: isSection ? path.at(-1).id : element.id,
        title: isSection ? titleOf(path.at(-1)) : one("[data-title]", element).textContent.trim(),
        tags: [element.dataset.tags || "", ...icons].join(" "),
        aliases: element.dataset.aliases,
        above: isSection ? path.slice(0, -1).map(titleOf).join(" ") : "",
        isCard: element.dataset.find === "card",
        text: textOf(element),
        kind: (isSection && path.slice(0, -1).map(titleOf).join(" › ")) || element.dataset.kind,
        picture: element.dataset.find === "card" && one(".face", element),
      };
    });
  }

  function search() {
    const form = one(".search"), input = one("input", form), panel = one(".found");
    const list = one(".results"), nothing = one(".nothing");
    let index, chosen = 0;
    const marked = (...excerpt) => Search.excerpt(...excerpt).map(([text, hit]) => (hit ? make("mark", {}, text) : text));
    function open(shown) {
      panel.hidden = !shown;
      input.setAttribute("aria-expanded", shown);
      overlays("search", shown && (() => (open(false), input.blur())));
    }
    function choose(number) {
      const options = [...list.children];
      chosen = (number + options.length) % (options.length || 1);
      options.forEach((option, at) => option.setAttribute("aria-selected", at === chosen));
      input.setAttribute("aria-activedescendant", options[chosen]?.id || "");
      options[chosen]?.scrollIntoView({ block: "nearest" });
    }
    function run() {
      index ||= new Search(entries());
      const options = index.find(input.value).map(({ entry, words }, number) => {
        const about = make("span", {}, make("small", {}, entry.kind), make("b", {}, ...marked(entry.title, words, 200)));
        about.append(make("span", {}, ...marked(entry.text, words)));
        const option = make("a", { href: `#${entry.id}`, id: `_result-${number}`, tabIndex: -1 }, about);
        option.setAttribute("role", "option");
        if (entry.picture) option.append(Object.assign(entry.picture.cloneNode(), { alt: "" }));
        return option;
      });
      list.replaceChildren(...options);
      nothing.textContent = options.length ? "" : nothing.dataset.words;
      open(Boolean(input.value.trim()));
      choose(0);
    }
    input.addEventListener("input", run);
    input.addEventListener("focus", () => (input.select(), run()));
    input.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) event.preventDefault(), open(Boolean(input.value.trim())), choose(chosen + step);
      if (event.key === "Escape") (input.value = ""), open(false), input.blur();
    });
    form.addEventListener("submit", (event) => (event.preventDefault(), list.children[chosen]?.click()));
    list.addEventListener("click", () => (open(false), input.blur()));
    for (const type of ["pointerdown", "focusin"]) document.addEventListener(type, ({ target }) => form.contains(target) || open(false));
    document.addEventListener("keydown", (event) => {
      const asked = (event.key === "/" && event.target !== input) || (event.key === "k" && (event.ctrlKey || event.metaKey));
      if (asked) event.preventDefault(), input.focus();
    });
  }

  function pictures() {
    const peek = one(".peek"), zoom = one(".zoom"), LINKS = "a.card-link, a.term-link", PICTURES = "a.card-picture, a.card-caption";
    let touched = false;
    const copyOf = (element) => {
      const copy = element.cloneNode(true);
      for (const part of [copy, ...all("*", copy)]) for (const name of ["id", "data-find"]) part.removeAttribute(name);
      return copy;
    };
    function show({ target, pointerType }) {
      const link = target.closest?.(LINKS), entry = link && targetOf(link.hash);
      const pointed = pointerType ? pointerType !== "touch" : target.matches?.(":focus-visible");
      peek.hidden = !entry || !pointed || zoom.open;
      if (peek.hidden) return;
      peek.replaceChildren(copyOf(one(".face", entry) || entry));
      const near = link.getClientRects()[0], { width, height } = peek.getBoundingClientRect();
      const within = (at, most) => `${Math.max(8, Math.min(at, most - 8))}px`;
      const below = near.bottom + height + 16 < innerHeight, over = near.top - height - 16 > 0;
      peek.style.top = within(below ? near.bottom + 8 : over ? near.top - height - 8 : near.top - height / 2, innerHeight - height);
      peek.style.left = within(below || over ? near.left + (near.width - width) / 2 : near.right + 12, root.clientWidth - width);
    }
    document.addEventListener("pointerover", show);
    document.addEventListener("focusin", show);
    document.addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && (peek.hidden = true));
    addEventListener("scroll", () => (document.activeElement?.matches(`:is(${LINKS}):focus-visible`) ? show({ target: document.activeElement }) : (peek.hidden = true)), { passive: true });
    document.addEventListener("click", (event) => {
      peek.hidden = true;
      // A finger has no hover, so a tap shows the card where the reader is.
      const link = event.target.closest(touched ? `${LINKS}, ${PICTURES}` : PICTURES);
      const entry = link && targetOf(link.hash);
      if (entry) {
        event.preventDefault();
        zoom.lastElementChild.replaceChildren(copyOf(entry));
        zoom.setAttribute("aria-label", one("[data-title]", entry).textContent);
        if (!zoom.open) zoom.showModal();
        overlays("card", () => zoom.close());
      } else if (zoom.open && (event.target === zoom || event.target.closest("a"))) zoom.close();
    });
    zoom.addEventListener("close", () => zoom.open || overlays("card", null));
    zoom.addEventListener("submit", () => overlays("card", null)); // `close` comes only with the next frame
  }

  // A deck's own template may leave out any of these.
  const features = [[shade, ".shade"], [menu, ".menu", ".contents"], [place, ".breadcrumb", ".pager"], [search, ".search"], [pictures, ".peek", ".zoom"]];
  for (const [start, ...needs] of features) {
    if (!needs.every((selector) => one(selector))) continue;
    root.classList.add(`has-${start.name}`);
    if (start !== pictures) for (const selector of needs) one(selector).hidden = false;
    start();
  }
})();
