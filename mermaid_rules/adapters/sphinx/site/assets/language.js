// A page and its twin in the other language have the same anchors. The switch keeps the reader's.
document.addEventListener("click", (event) => {
  const link = event.target.closest(".language-switch");
  if (!link) return;
  const named = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const box = (named?.closest(".stepper") ?? named)?.getBoundingClientRect();
  const passed = [...document.querySelectorAll(":is(article, .rulebook) section section, .rulebook .option[id]")]
    .filter((part) => part.getBoundingClientRect().top < innerHeight / 4);
  const stillThere = box && box.top < innerHeight && box.bottom > 0
    && (box.top >= 0 || named.closest(".stepper"));
  link.hash = (stillThere ? named : passed.at(-1))?.id ?? "";
});
