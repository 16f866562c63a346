// Ranks the site's entries for a question: BM25F over their fields, and then how nearly the
// question is an entry's title or one of the questions that it is known to answer.
"use strict";

class SearchRanking {
  static FIELDS = { title: 3, asked: 1.2, text: 1, more: 0.4 };
  // Most questions are about play, so a rule goes before whatever else matches as well.
  static KINDS = { rule: 1, ruling: 0.72, manual: 0.68, claim: 0.6, page: 0.55, erratum: 0.55, api: 0.5 };
  static TUNING = {
    k1: 1.2, b: 0.5, // BM25's own.
    alike: 0.97, // What a word of the same meaning counts for, and a mended or completed word.
    character: 0.35, pair: 0.6, straddle: 0.25, // Chinese that no list has.
    part: 0.4, // Each word of a phrase, besides the phrase.
    aside: 0.15, // What an entry that is not a rule counts for in how common a word is.
    phrase: 0.35, // The weight of the nearest title or known question.
    chosen: 1.35, named: 1.8, hinted: 1.25, // For a game that is asked for, named, or implied.
    beside: 0.7, // For all but rules and rulings, when a rule is the best answer and the nearest.
    crowding: 0.93, // For each earlier result of the same kind, unless they are rules.
    least: 0.22, // Of the best result's score, for any after the fifth.
    compared: 60, // How many entries have their phrases compared.
  };

  #words;
  #entries;
  #postings = new Map();
  #size = 0;
  #rarities = new Map();
  #phrases = new Map();

  constructor(index, words) {
    this.#words = words;
    this.#entries = index.entries;
    const read = index.entries.map((entry) => this.#read(entry));
    const means = new Map();
    read.forEach((fields, at) => {
      for (const { field, length } of fields) {
        const key = `${index.entries[at].kind} ${field}`;
        const [sum, count] = means.get(key) ?? [0, 0];
        means.set(key, [sum + length, count + 1]);
      }
    });
    const { b } = SearchRanking.TUNING;
    index.entries.forEach((entry, at) => {
      this.#size += this.#share(entry);
      for (const { field, length, keys, copies } of read[at]) {
        const [sum, count] = means.get(`${entry.kind} ${field}`);
        const relative = (length * count) / (sum || 1);
        const weight = SearchRanking.FIELDS[field] / copies / (1 - b + b * relative);
        for (const key of keys) {
          let posting = this.#postings.get(key);
          if (!posting) this.#postings.set(key, (posting = new Map()));
          posting.set(entry, (posting.get(entry) ?? 0) + weight);
        }
      }
    });
  }

  // The entries that answer a question, the best first; and the keys that were looked for.
  find(question, chosenGame = "") {
    const { k1, phrase, compared, beside, crowding, least } = SearchRanking.TUNING;
    const text = question.normalize("NFKC");
    const terms = this.#terms(text, true);
    const whole = terms.reduce((sum, term) => sum + term.worth, 0);
    const scores = new Map();
    for (const { keys, worth } of terms) {
      const counts = new Map();
      for (const [key, likeness] of keys) {
        for (const [entry, count] of this.#postings.get(key)) {
          counts.set(entry, Math.max(counts.get(entry) ?? 0, (likeness * count) / (count + k1)));
        }
      }
      for (const [entry, count] of counts) {
        scores.set(entry, (scores.get(entry) ?? 0) + (worth * count) / whole);
      }
    }
    const favour = this.#favour(text, terms, chosenGame);
    const prior = (entry) => SearchRanking.KINDS[entry.kind] * (favour.get(entry.game) ?? 1);
    const byScore = (one, other) => other.score - one.score;
    const ranked = [...scores].map(([entry, score]) => ({ entry, score: score * prior(entry) }));
    for (const result of ranked.sort(byScore).slice(0, compared)) {
      result.nearness = this.#nearness(terms, whole, result.entry);
      result.score += phrase * result.nearness * prior(result.entry);
    }
    const earlier = new Map();
    for (const result of ranked.sort(byScore)) {
      const { kind } = result.entry;
      const isOutdone = ranked[0].entry.kind === "rule" && !(result.nearness > ranked[0].nearness);
      if (isOutdone && !["rule", "ruling"].includes(kind)) result.score *= beside;
      if (kind !== "rule") result.score *= crowding ** Math.min(earlier.get(kind) ?? 0, 5);
      earlier.set(kind, (earlier.get(kind) ?? 0) + 1);
    }
    const good = ranked.sort(byScore).filter(({ score }, at) => at < 5 || score >= least * ranked[0].score);
    const exact = this.#calledExactly(text).sort((one, other) => prior(other) - prior(one));
    return {
      entries: [...new Set([...exact, ...good.map(({ entry }) => entry)])],
      keys: new Set(terms.filter((term) => term.weight > 0.5).flatMap((term) => [...term.keys.keys()])),
    };
  }

  #read(entry) {
    const texts = (part) => [...new Set([entry.en?.[part], entry.zh?.[part]].filter(Boolean))];
    const fields = {
      title: texts("title"),
      asked: entry.asked ?? [],
      text: [...texts("text"), ...(entry.kind === "rule" ? texts("note") : [])],
      more: [...texts("more"), entry.name ?? ""],
    };
    const copies = Math.sqrt(fields.title.length || 1);
    return Object.entries(fields).map(([field, parts]) => (
      { field, copies, ...this.#words.keys(parts.join(". "), entry.game) }
    ));
  }

  #share(entry) {
    return entry.kind === "rule" ? 1 : SearchRanking.TUNING.aside;
  }

  #rarity(key) {
    if (!this.#rarities.has(key)) {
      let found = 0;
      for (const entry of this.#postings.get(key).keys()) found += this.#share(entry);
      this.#rarities.set(key, Math.log(1 + (this.#size - found + 0.5) / (found + 0.5)));
    }
    return this.#rarities.get(key);
  }

  // What a text asks for. A term is one word, with each key that would do for it and how well.
  #terms(text, isQuestion) {
    const { alike, character, pair, straddle, part } = SearchRanking.TUNING;
    const terms = new Map();
    const add = (key, weight, others = []) => {
      const keys = new Map([...others, [key, 1]].filter(([each]) => this.#postings.has(each)));
      if (!weight || !keys.size || terms.has(key)) return;
      const rarities = [...keys.keys()].map((each) => this.#rarity(each));
      const rarity = 0.75 * Math.min(...rarities) + 0.25 * Math.max(...rarities);
      terms.set(key, { keys, weight, worth: weight * rarity });
    };
    const words = this.#words.cut(text);
    const said = words.some((word) => word.weight && !word.names);
    const addWord = (word, share) => {
      const meant = isQuestion ? this.#meant(word) : [];
      const others = [...meant, ...[word, ...meant].flatMap(({ sets }) => sets)];
      const weight = word.han && !word.isKnown ? character : Math.min(word.weight, ...meant.map((each) => each.weight));
      add(word.key, share * weight, others.map(({ key }) => [key, alike]));
    };
    const asked = words.filter(({ names }) => !(names && said));
    for (const word of asked) addWord(word, 1);
    for (const word of asked.filter(({ weight }) => weight === 1)) {
      for (const each of this.#words.parts(word, text)) addWord(each, part);
    }
    const ending = new Map(words.map((word) => [word.end, word]));
    for (const { key, start, end } of this.#words.pairs(text)) {
      const [left, right] = [ending.get(start + 1), words.find((word) => word.start === end - 1)];
      if (!left || left.names || right.names || !(left.weight || right.weight)) continue;
      add(key, left.isKnown || right.isKnown ? straddle : pair);
    }
    return [...terms.values()];
  }

  // The words of which an English word that the site never uses may be a slip, or the start.
  #meant(word) {
    const typed = word.written.toLowerCase();
    if (word.han || word.isKnown || this.#postings.has(word.key) || !/^[a-z]{4,30}$/.test(typed)) return [];
    const slips = [];
    const longer = [];
    for (const [spelling, stem] of this.#words.spellings) {
      if (spelling[0] !== typed[0] || spelling === typed) continue;
      const list = SearchRanking.#isSlip(typed, spelling) ? slips : spelling.startsWith(typed) ? longer : null;
      const [meant] = list ? this.#words.cut(spelling) : [];
      if (meant && (meant.isKnown || this.#postings.has(stem))) list.push(meant);
    }
    return slips.length ? slips : longer;
  }

  // Whether one letter was added, dropped or swapped with the next; or changed, in a long word.
  static #isSlip(typed, meant) {
    let at = 0;
    while (at < typed.length && typed[at] === meant[at]) at++;
    const sameAfter = (one, other) => typed.slice(at + one) === meant.slice(at + other);
    const swapped = typed[at] === meant[at + 1] && typed[at + 1] === meant[at] && sameAfter(2, 2);
    return swapped || sameAfter(0, 1) || (typed.length > 4 && sameAfter(1, 0)) || (typed.length > 5 && sameAfter(1, 1));
  }

  // From 0 to 1: how much of the question is in the entry's nearest phrase, and of that in it.
  #nearness(terms, whole, entry) {
    if (!this.#phrases.has(entry)) {
      const phrases = [entry.en?.title, entry.zh?.title, ...(entry.asked ?? [])].filter(Boolean);
      this.#phrases.set(entry, phrases.map((phrase) => this.#terms(phrase, false)));
    }
    const likeness = (one, other) => {
      let most = 0;
      for (const [key, like] of one.keys) if (other.keys.has(key)) most = Math.max(most, like);
      return most;
    };
    const covered = (some, by) => some.reduce(
      (sum, term) => sum + term.worth * Math.max(0, ...by.map((other) => likeness(term, other))), 0,
    );
    return Math.max(0, ...this.#phrases.get(entry).map((phrase) => {
      const itsWhole = phrase.reduce((sum, term) => sum + term.worth, 0) || 1;
      return (covered(terms, phrase) / whole) * Math.sqrt(covered(phrase, terms) / itsWhole);
    }));
  }

  // By game, a factor. A word hints at a game if several of its rules have it, and no other's.
  #favour(text, terms, chosenGame) {
    const { chosen, named, hinted } = SearchRanking.TUNING;
    const favour = new Map([[chosenGame, chosen]]);
    const raise = (games, by) => new Set(games).forEach((game) => favour.set(game, (favour.get(game) ?? 1) * by));
    raise(this.#words.cut(text).map((word) => word.names).filter(Boolean), named);
    raise(terms.filter(({ weight }) => weight === 1).flatMap(({ keys }) => {
      const entries = new Set([...keys.keys()].flatMap((key) => [...this.#postings.get(key).keys()]));
      const games = [...entries].filter(({ kind }) => kind === "rule").map(({ game }) => game);
      return games.length > 2 && new Set(games).size === 1 ? games : [];
    }), hinted);
    return favour;
  }

  // The entries of which the question is the very id, or the whole of a rule's title.
  #calledExactly(text) {
    const typed = text.trim().toLowerCase().replace(/\(\)$/, "");
    const isId = /\w[._-]\w/.test(typed);
    return this.#entries.filter(({ kind, name = "", en, zh }) => (
      (isId && (name.toLowerCase() === typed || (kind === "api" && name.toLowerCase().endsWith(`.${typed}`))))
      || (kind === "rule" && [en, zh].some((shown) => shown?.title.toLowerCase() === typed))
    ));
  }
}
