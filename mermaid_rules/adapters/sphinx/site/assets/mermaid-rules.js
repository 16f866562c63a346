// What a page does on a small screen, and with a link to a step that its game no longer has.
(() => {
  const closeDrawers = () => {
    for (const toggle of document.querySelectorAll("input.sidebar-toggle")) toggle.checked = false;
  };
  document.addEventListener("click", (event) => {
    if (event.target.closest(":is(.toc-drawer, .sidebar-drawer) a[href]")) closeDrawers();
  });
  addEventListener("pageshow", closeDrawers);

  document.addEventListener("DOMContentLoaded", () => {
    const below = [...document.querySelectorAll(".rule-code")]
      .filter((code) => getComputedStyle(code.parentElement).display !== "grid");
    for (const code of below) code.open = false;

    const name = location.hash.slice(1);
    const game = /^[\w-]+-\d+$/.test(name) && !document.getElementById(name)
      && document.getElementById(name.replace(/-\d+$/, ""));
    const isFresh = performance.getEntriesByType("navigation")[0]?.type === "navigate";
    if (isFresh) (game || (below.length && document.querySelector(":target")) || null)?.scrollIntoView();
  });
})();
