// On a small screen, a menu closes once it has been used, and each rule's code is folded.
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
    const isFresh = performance.getEntriesByType("navigation")[0]?.type === "navigate";
    if (below.length && isFresh) document.querySelector(":target")?.scrollIntoView();
  });
})();
