// On a game's page, the theme's search box says which game the reader came from.
{
  const { game } = document.currentScript.dataset;
  document.addEventListener("DOMContentLoaded", () => {
    for (const box of document.querySelectorAll("form input[name=q]")) {
      const field = document.createElement("input");
      box.form.append(Object.assign(field, { type: "hidden", name: "game", value: game }));
    }
  });
}
