// Cuts English and Chinese text into words, and knows which of them mean the same.
//
// An atom is an English stem or one Chinese character. A word is one or more atoms in a row, and
// its key is those atoms with spaces between. Each set of like words has a key too: "#7".
"use strict";

class SearchWords {
  static HAN = /[\u3400-\u9fff]/;
  static #ATOM = /[\u3400-\u9fff]|(?:\B--)?(?:[a-zA-Z0-9]|(?![\0-\x7f\u3400-\u9fff])[\p{L}\p{N}\p{M}])+(?:['’][a-zA-Z]+)?/gu;
  static #WEAK = 0.4;
  static #FIGURE = 0.8;

  #simplified;
  #stemmer;
  #stems = new Map();
  #known = new Map();
  #starts = new Set();
  #sets = 0;

  constructor(index, stemmer) {
    this.#simplified = index.simplified;
    this.#stemmer = stemmer;
    for (const word of index.ignored) this.#learn(word).weight = 0;
    for (const set of index.weak) this.#learnSet(set, "", SearchWords.#WEAK);
    for (const set of index.alike) this.#learnSet(set, "");
    for (const [game, { names, alike }] of Object.entries(index.games)) {
      for (const set of alike) this.#learnSet(set, game);
      for (const name of names) this.#learn(name).names = game;
    }
  }

  // Every English word that has been read so far, as it was spelt, with its stem.
  get spellings() {
    return this.#stems;
  }

  // The words of a text, each with its `key`, `weight`, `sets`, `start` and `end`.
  cut(text) {
    return this.#choose(this.#atoms(text)).words;
  }

  // The words that a longer word is made of, such as "lose" and "fight" in "lose a fight".
  parts(word, text) {
    const atoms = this.#atoms(text.slice(word.start, word.end));
    return word.size > (word.han ? 2 : 1) ? this.#choose(atoms, word.size - 1).words : [];
  }

  // Every key under which a text of some game should be found, as often as the text has it.
  // Since a question may be cut otherwise, that is each character and pair of neighbours too.
  keys(text, game) {
    const atoms = this.#atoms(text);
    const { words, others } = this.#choose(atoms);
    const keys = [];
    for (const word of [...words, ...others]) {
      if (word.size > (word.han ? 2 : 1)) keys.push(word.key);
      for (const set of word.sets) if (!set.game || !game || set.game === game) keys.push(set.key);
    }
    for (const atom of atoms) keys.push(atom.key);
    for (const pair of this.#pairs(atoms)) keys.push(pair.key);
    return { keys, length: words.filter((word) => word.weight).length };
  }

  // Each two Chinese characters in a row.
  pairs(text) {
    return this.#pairs(this.#atoms(text));
  }

  #pairs(atoms) {
    const pairs = [];
    atoms.forEach((atom, at) => {
      const last = atoms[at - 1];
      if (atom.han && last?.han && last.end === atom.start) {
        pairs.push({ key: `${last.key} ${atom.key}`, start: last.start, end: atom.end });
      }
    });
    return pairs;
  }

  #atoms(text) {
    const atoms = [];
    let end = 0;
    for (const { 0: written, index: start } of text.matchAll(SearchWords.#ATOM)) {
      const han = written >= "\u3400" && written <= "\u9fff";
      const key = han ? this.#simplified[written] ?? written : this.#stem(written.toLowerCase());
      const joined = start === end || (start === end + 1 && " _·-".includes(text[end]));
      end = start + written.length;
      atoms.push({ key, han, joined, written, start, end });
    }
    return atoms;
  }

  #stem(word) {
    if (!this.#stems.has(word)) {
      const bare = /n['’]t$/.test(word) ? "not" : word.replace(/['’].*/, "");
      this.#stems.set(word, this.#stemmer.stemWord(bare));
    }
    return this.#stems.get(word);
  }

  // Of the ways to cut some atoms, the one with the longest known words; and the other known
  // words among them, but for single characters, which mean little inside a longer word.
  #choose(atoms, longest = Infinity) {
    const best = [{ worth: 0 }];
    const found = [];
    atoms.forEach((first, from) => {
      for (let to = from + 1, key = first.key; ; key += ` ${atoms[to++].key}`) {
        const known = this.#known.get(key);
        if (known || to === from + 1) {
          const { han, written, start } = first;
          const size = to - from;
          const word = {
            key, han, written, size, start, end: atoms[to - 1].end, isKnown: Boolean(known),
            weight: /^\d+$/.test(written) && size === 1 ? SearchWords.#FIGURE : known?.weight ?? 1,
            sets: known?.sets ?? [], names: known?.names,
          };
          if (known && (size > 1 || !han)) found.push(word);
          const worth = best[from].worth + (known ? size ** 2 : 0.5);
          if (!best[to] || worth > best[to].worth) best[to] = { worth, from, word };
        }
        if (to - from === longest || !atoms[to]?.joined || !this.#starts.has(key)) break;
      }
    });
    const words = [];
    for (let to = atoms.length; to > 0; to = best[to].from) words.push(best[to].word);
    const chosen = new Set(words);
    return { words: words.reverse(), others: found.filter((word) => !chosen.has(word)) };
  }

  #learn(word) {
    const atoms = this.#atoms(word).map((atom) => atom.key);
    for (let size = 1; size < atoms.length; size++) this.#starts.add(atoms.slice(0, size).join(" "));
    const key = atoms.join(" ");
    if (!this.#known.has(key)) this.#known.set(key, { weight: 1, sets: [] });
    return this.#known.get(key);
  }

  #learnSet(words, game, weight = 1) {
    const set = { key: `#${this.#sets++}`, game };
    for (const known of new Set(words.map((word) => this.#learn(word)))) {
      if (known.weight) known.sets.push(set);
      known.weight = Math.min(known.weight, weight);
    }
  }
}
