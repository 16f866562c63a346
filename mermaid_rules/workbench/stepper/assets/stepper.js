// Turns each `.stepper` from a list into a game that one steps through.
(() => {
  "use strict";

  function enliven(root) {
    const { parts, frames } = JSON.parse(root.querySelector("script").textContent);
    const steps = [...root.querySelectorAll(".stepper-step")];
    const part = (name) => root.querySelector(`.stepper-${name}`);
    const buttons = [...root.querySelectorAll("[data-go]")];
    let at = 0;
    const target = (way) => {
      const wanted = { first: 0, back: at - 1, next: at + 1, last: steps.length - 1 }[way];
      return Math.max(0, Math.min(steps.length - 1, wanted));
    };

    function show(index) {
      steps[at].removeAttribute("aria-current");
      at = index;
      steps[at].setAttribute("aria-current", "step");
      part("picture").innerHTML = frames[at].flatMap((run) => parts.slice(...run)).join("");
      part("count").textContent = `${at} / ${steps.length - 1}`;
      for (const button of buttons) {
        button.setAttribute("aria-disabled", target(button.dataset.go) === at);
      }
      const story = part("story");
      const room = Math.max(0, story.clientHeight - steps[at].offsetHeight);
      story.scrollTop = steps[at].offsetTop - room / 2;
    }

    function go(index) {
      show(index);
      part("spoken").textContent = steps[at].textContent;
      history.replaceState(null, "", `#${steps[at].id}`);
    }

    function followAddress() {
      const id = location.hash.slice(1);
      const anchor = document.getElementById(id);
      let named = steps.findIndex((step) => step.contains(anchor));
      // A link to a step of a game that has since become shorter leads to its end.
      const number = id.startsWith(`${root.id}-`) ? id.slice(root.id.length + 1) : "";
      if (!anchor && /^[\d.]+$/.test(number)) named = steps.length - 1;
      if (named < 0) return;
      show(named);
      root.scrollIntoView({ behavior: "instant" });
    }

    root.classList.add("stepper-live");
    root.tabIndex = 0;
    part("controls").hidden = part("all").hidden = false;
    root.addEventListener("click", (event) => {
      const button = event.target.closest("[data-go]");
      const step = event.target.closest(".stepper-step");
      if (button) go(target(button.dataset.go));
      else if (step && !event.target.closest("a")) go(steps.indexOf(step));
    });
    addEventListener("hashchange", followAddress);
    addEventListener("load", followAddress);
    show(0);
    return { root, move: (way) => go(target(way)) };
  }

  function inSight({ root }) {
    const box = root.getBoundingClientRect();
    return Math.min(box.bottom, innerHeight) - Math.max(box.top, 0);
  }

  function start() {
    const steppers = [...document.querySelectorAll(".stepper")].map(enliven);
    // The arrow keys go to the stepper that has the focus, or else to the one most in sight.
    document.addEventListener("keydown", (event) => {
      const way = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
      const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      if (!way || modified || event.target.closest("input:not([type=checkbox]), textarea, select")) return;
      const seen = steppers.filter((each) => inSight(each) > 0);
      seen.sort((a, b) => inSight(b) - inSight(a));
      const chosen = seen.find(({ root }) => root.contains(event.target)) ?? seen[0];
      if (!chosen) return;
      event.preventDefault();
      chosen.move(way);
    });
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
})();
