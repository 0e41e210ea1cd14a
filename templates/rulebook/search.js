// Turns a player's question into ranked entries. It forgives accents, endings, split words, a typo and another word
// for the same thing. LANGUAGE holds the stemmer, the small words and the synonyms of the deck's language.
const Search = (() => {
  "use strict";
  const WEIGHTS = { title: 3, aliases: 3, tags: 1, above: 0.5, text: 1 };
  const LIKENESS = { joined: 0.9, synonym: 0.75, loose: 0.4, start: 0.7 };
  // Scripts without spaces are cut into single characters and pairs.
  const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}ー";
  const WORD = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, "gu");

  const fold = (word) =>
    word.normalize("NFKD").replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, "").toLowerCase().replace(/ß/g, "ss");
  const small = new Set(LANGUAGE.small.map(fold));

  // By the word without its accents, so that it has one stem however it is typed.
  const stems = new Map();
  function stem(written, word = fold(written)) {
    if (!stems.has(word)) stems.set(word, LANGUAGE.stemmer ? fold(LANGUAGE.stemmer.stemWord(written.normalize().toLowerCase())) : word);
    return stems.get(word);
  }

  function words(text) {
    const found = [];
    for (const match of text.matchAll(WORD)) {
      const add = (from, length) => {
        const written = match[0].substr(from, length), word = fold(written);
        found.push({ word, stem: stem(written, word), at: match.index + from, length });
      };
      if (!match[1]) add(0, match[0].length);
      else for (let i = 0; i < Math.max(1, match[0].length - 1); i++) add(i, 2), i && i === match[0].length - 2 && add(i + 1, 1);
    }
    return found;
  }

  // Each synonym's stems lead to the keys that it stands for, and how well.
  const synonyms = new Map();
  const phrase = (found) => found.map((word) => word.stem).join(" ");
  LANGUAGE.synonyms.forEach(([alike, loose = []], number) => {
    for (const key of alike.map((written) => phrase(words(written)))) {
      if (!synonyms.has(key)) synonyms.set(key, { groups: [], loose: [] });
      synonyms.get(key).groups.push(`#${number}`);
      synonyms.get(key).loose.push(...loose.map((written) => phrase(words(written))));
    }
  });

  // The longest synonym that starts at a word.
  function synonymAt(found, at) {
    for (let length = Math.min(4, found.length - at); length; length--) {
      const known = synonyms.get(phrase(found.slice(at, at + length)));
      if (known) return { ...known, length };
    }
    return { groups: [], loose: [], length: 1 };
  }

  // "Set up" and "setting up" both give the stem of "setup".
  const joined = (first, second) => (second && !small.has(first.word) && !/\d/.test(first.word + second.word) ? [...new Set([stem(first.word + second.word), stem(first.stem + second.word)])] : []);

  // Edits between two words, a swap of neighbours counting as one; it gives up past `most`.
  function distance(a, b, most) {
    if (Math.abs(a.length - b.length) > most) return most + 1;
    let before = [], last = Array.from({ length: b.length + 1 }, (_, j) => j);
    for (let i = 1; i <= a.length; i++) {
      const row = [i];
      for (let j = 1; j <= b.length; j++) {
        row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
        if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], before[j - 2] + 1);
      }
      if (Math.min(...row) > most) return most + 1;
      [before, last] = [last, row];
    }
    return last[b.length];
  }

  return class Search {
    // Each entry has a `title` and `text`, and may have `aliases`, `tags`, the titles `above` it, and `isCard`.
    constructor(entries) {
      this.entries = entries;
      this.index = new Map(); // by stem, `+` and the stem of two words, or `#` and a group of synonyms
      this.spellings = new Map();
      this.titles = new Map();
      for (const entry of entries) {
        for (const [field, weight] of Object.entries(WEIGHTS)) {
          const found = words(entry[field] || "");
          if (field === "title") this.titles.set(entry, found.filter(({ word }) => !small.has(word)));
          // A word says less about a long text or a long title.
          const share = weight / (field === "text" ? 0.7 + found.length / 150 : field === "title" ? 0.85 + found.length * 0.15 : 1);
          found.forEach((word, at) => {
            const { groups, length } = synonymAt(found, at);
            this.spellings.set(word.word, word.stem);
            this.add(word.stem, entry, share, [word]);
            for (const key of groups) this.add(key, entry, share, found.slice(at, at + length));
            for (const key of joined(word, found[at + 1])) this.add(`+${key}`, entry, share, found.slice(at, at + 2));
          });
        }
      }
    }

    add(key, entry, share, found) {
      if (!this.index.has(key)) this.index.set(key, new Map());
      const entries = this.index.get(key);
      if (!entries.has(entry)) entries.set(entry, { count: 0, words: new Set() });
      entries.get(entry).count += share;
      for (const { word } of found) if (found.length === 1 || !small.has(word)) entries.get(entry).words.add(word);
    }

    // The keys that a typed word may mean, each with its likeness from 0 to 1.
    meanings({ word: typed, stem: root }, unfinished, hasSynonyms) {
      const sure = new Map([[root, 1], [`+${root}`, LIKENESS.joined]].filter(([key]) => this.index.has(key))), guessed = new Map();
      const known = sure.size > 0 || hasSynonyms, most = known || /\d/.test(typed) || typed.length < 4 ? 0 : typed.length < 8 ? 1 : 2;
      const guess = (key, likeness) => guessed.set(key, Math.max(guessed.get(key) || 0, likeness));
      for (const [word, key] of this.spellings) {
        if (sure.has(key)) continue;
        if (word.startsWith(typed) && (typed.length > 3 || unfinished)) sure.set(key, known ? LIKENESS.loose : LIKENESS.start);
        else if (key.length > 3 && root.length > 3 && (word.startsWith(root) || typed.startsWith(key))) guess(key, 0.6);
        else if (most && !small.has(word)) {
          const edits = Math.min(distance(typed, word, most), root.length > 4 ? distance(root, key, most) : 9);
          if (edits <= most) guess(key, 0.75 - 0.15 * edits);
          else if (typed.length > 4 && distance(typed, word.slice(0, typed.length), 1) <= 1) guess(key, 0.45);
          else if (typed.length > 4 && word.includes(typed)) guess(key, 0.5);
        }
      }
      return (sure.size || known) && LANGUAGE.stemmer ? sure : new Map([...guessed, ...sure]);
    }

    // What a question asks about: for each of its subjects, the keys that would answer it.
    subjects(query) {
      const found = words(query.slice(0, 200)), subjects = [], allSmall = found.every(({ word }) => small.has(word));
      let synonymEnds = 0;
      found.forEach((word, at) => {
        const synonym = at < synonymEnds ? { groups: [], loose: [], length: 1 } : synonymAt(found, at);
        const within = at < synonymEnds || synonym.length > 1, alike = new Map();
        synonymEnds = Math.max(synonymEnds, at + synonym.length);
        for (const key of synonym.loose.flatMap((stems) => [stems, ...(synonyms.get(stems)?.groups || [])])) alike.set(key, LIKENESS.loose);
        for (const key of synonym.groups) alike.set(key, synonym.length > 1 ? 1 : LIKENESS.synonym);
        if (synonym.length > 1) subjects.push({ keys: alike, weight: 1 });
        if (allSmall || !small.has(word.word)) {
          const own = this.meanings(word, at === found.length - 1 && !/[\s?]$/.test(query), alike.size > 0);
          subjects.push({ keys: new Map([...(within ? [] : alike), ...own]), weight: within ? 0.4 : 1 });
        }
        // Two words that the rules write as one, or side by side.
        const pair = joined(word, found[at + 1]), asOne = pair.filter((key) => this.index.has(key));
        if (asOne.length) subjects.push({ keys: new Map([...asOne, ...pair.map((key) => `+${key}`)].map((key) => [key, 1])), weight: 1.5 });
        else if (pair.length && !small.has(found[at + 1].word)) subjects.push({ keys: new Map(pair.map((key) => [`+${key}`, 1])), weight: 0.3 });
      });
      return subjects;
    }

    // The best entries first, each with the words that it matched.
    find(query, most = 20) {
      const results = new Map();
      let asked = 0;
      for (const { keys, weight } of this.subjects(query)) {
        const best = new Map();
        for (const [key, likeness] of keys) {
          for (const [entry, { count, words: matched }] of this.index.get(key) || []) {
            if (!results.has(entry)) results.set(entry, { entry, score: 0, answered: 0, words: new Set() });
            for (const word of matched) results.get(entry).words.add(word);
            // Repeats count for less and less.
            const [score, sureness] = best.get(entry) || [0, 0];
            best.set(entry, [Math.max(score, (likeness * count) / (count + 1.2)), Math.max(sureness, likeness)]);
          }
        }
        const holders = [...best.values()].reduce((sum, [, likeness]) => sum + likeness, 0);
        const worth = best.size && weight * Math.log(1 + this.entries.length / Math.max(holders, 1));
        asked += worth;
        for (const [entry, [score, likeness]] of best) {
          results.get(entry).score += score * worth;
          results.get(entry).answered += worth * Math.sqrt(likeness);
        }
      }
      for (const result of results.values()) {
        const title = this.titles.get(result.entry);
        const named = (title.filter(({ word }) => result.words.has(word)).length / (title.length || 1)) ** 2;
        // A question is about the rules, unless it names a card.
        result.score *= (result.answered / asked) * (result.entry.isCard ? 0.55 + 1.05 * named : 1 + 0.5 * named);
      }
      const ranked = [...results.values()].sort((a, b) => b.score - a.score);
      return ranked.filter((result) => result.score >= ranked[0].score / 40).slice(0, most);
    }

    // A stretch of the text round its densest matches, as pieces of [text, whether it matched].
    static excerpt(text, matched, length = 150) {
      const hits = words(text).filter(({ word }) => matched.has(word)).slice(0, 200);
      const near = (hit) => new Set(hits.filter(({ at }) => at >= hit.at && at < hit.at + length - 50).map(({ word }) => word)).size;
      const first = hits.reduce((best, hit) => (near(hit) > near(best) ? hit : best), hits[0]);
      let at = first && first.at > 50 && text.length > length ? first.at - 40 : 0;
      if (at) at += text.slice(at, first.at).indexOf(" ") + 1;
      // Each row of a table is a line, which makes sense only from its start.
      const line = first ? text.lastIndexOf("\n", first.at) + 1 : 0, fromLine = at && line && first.at - line < length - 30;
      if (fromLine) at = line;
      const lineEnd = `${text}\n`.indexOf("\n", at + length);
      const end = lineEnd >= 0 && lineEnd < at + length + 40 ? lineEnd : at + length, pieces = [[at && !fromLine ? "… " : "", false]];
      for (const hit of hits) {
        if (hit.at + hit.length <= at || hit.at >= end) continue;
        pieces.push([text.slice(at, hit.at), false], [text.slice(Math.max(at, hit.at), hit.at + hit.length), true]);
        at = hit.at + hit.length;
      }
      return [...pieces, [text.slice(at, end) + (text.length > end ? "…" : ""), false]];
    }
  };
})();
