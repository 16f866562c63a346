// The search page. All that it shows is set as text, never as markup.
"use strict";
{
  const AT_A_TIME = 10;
  const MOST_TYPED = 300;
  const EXCERPT = 240;

  const page = document.getElementById("search-page");
  const form = page.querySelector("form");
  const [summary, elsewhere, more] = ["summary", "elsewhere", "more"].map((part) => page.querySelector(`.search-${part}`));
  const words = new SearchWords(searchIndex, new Stemmer());
  let ranking;

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  // Where a text has the words that were looked for, as pairs of offsets, in order.
  const matches = (text, keys) => {
    const isMatch = (word) => word.weight === 1 && [word, ...word.sets].some(({ key }) => keys.has(key));
    const found = [...words.cut(text).filter(isMatch), ...words.pairs(text).filter(({ key }) => keys.has(key))];
    const spans = [];
    for (const { start, end } of found.sort((one, other) => one.start - other.start)) {
      const last = spans.at(-1);
      if (last && start <= last[1]) last[1] = Math.max(last[1], end);
      else spans.push([start, end]);
    }
    return spans;
  };

  const marked = (text, keys) => {
    let done = 0;
    const parts = matches(text, keys).flatMap(([start, end]) => (
      [text.slice(done, start), element("mark", {}, text.slice(start, (done = end)))]
    ));
    return [...parts, text.slice(done)];
  };

  // The stretch of a long text that has the most matches, from the start of a sentence if it can.
  const excerpt = (text, keys, length) => {
    if (text.length <= length) return text;
    const hits = matches(text, keys).map(([start]) => start);
    const stops = [0, ...[...text.matchAll(/[.?!] |[。？！]/g)].map((stop) => stop.index + stop[0].length)];
    const starts = hits.map((hit) => (
      stops.findLast((stop) => stop <= hit && hit - stop < length / 2) ?? hit
    ));
    const worth = (start) => hits.filter((hit) => hit >= start && hit < start + length).length;
    const from = starts.reduce((best, start) => (worth(start) > worth(best) ? start : best), 0);
    const rest = text.slice(from);
    const shown = rest.length > length ? `${rest.slice(0, length).replace(/ \w*$/, "")}…` : rest;
    return from ? `…${shown}` : shown;
  };

  const result = (entry, language, keys) => {
    const { link, title, text = "", note, trail } = entry[language];
    const isWhole = !["page", "manual", "api"].includes(entry.kind);
    const shown = isWhole ? text : excerpt(text, keys, language === "zh" ? EXCERPT / 2 : EXCERPT);
    return element(
      "li", { lang: language === "zh" ? "zh-Hans" : "en" },
      element("a", { href: page.dataset.root + link }, title),
      element("p", { className: "search-trail" }, trail),
      ...[shown, note].filter(Boolean).map((each) => element("p", {}, ...marked(each, keys))),
    );
  };

  // Results are in Chinese on the Chinese page, and for a question in Chinese. What is only in
  // the other language is left to that language's search page, if the site has one.
  const inLanguage = (entries, question) => {
    const wanted = page.dataset.language === "zh" || SearchWords.HAN.test(question) ? "zh" : "en";
    const other = wanted === "zh" ? "en" : "zh";
    const hasGames = searchIndex.entries.some((entry) => entry.game && entry[wanted]?.link);
    const isKept = (entry) => !hasGames || (!entry.game && !("twin" in page.dataset));
    return entries.flatMap((entry) => (
      entry[wanted]?.link ? [[entry, wanted]] : entry[other]?.link && isKept(entry) ? [[entry, other]] : []
    ));
  };

  const search = () => {
    const question = form.q.value.slice(0, MOST_TYPED).trim();
    const game = form.game?.value ?? "";
    const query = new URLSearchParams({ ...(question && { q: question }), ...(game && { game }) });
    for (const link of document.querySelectorAll(".language-switch, .search-elsewhere a")) link.search = query;
    if (question) ranking ??= new SearchRanking(searchIndex, words);
    const { entries, keys } = question ? ranking.find(question, game) : { entries: [] };
    const found = inLanguage(entries, question);
    const list = element("ol", {});
    more.onclick = () => {
      const next = found.slice(list.children.length, list.children.length + AT_A_TIME);
      list.append(...next.map(([entry, language]) => result(entry, language, keys)));
      more.hidden = list.children.length === found.length;
    };
    more.onclick();
    document.getElementById("search-results").replaceChildren(list);
    const message = summary.dataset[["none", "one"][found.length] ?? "some"];
    summary.textContent = question && message.replace("{n}", found.length);
    if (elsewhere) elsewhere.hidden = !entries.slice(0, 3).some((entry) => !entry.game && !entry.zh);
    return query;
  };

  const searchAndRemember = (event) => {
    event.preventDefault();
    history.replaceState(null, "", `?${search()}`);
  };
  form.addEventListener("submit", searchAndRemember);
  page.querySelector(".search-games")?.addEventListener("change", searchAndRemember);

  const given = new URLSearchParams(location.search);
  form.q.value = given.get("q") ?? "";
  if (form.game) form.game.value = given.get("game") ?? "";
  if (!form.q.value) form.q.focus();
  search();
}
