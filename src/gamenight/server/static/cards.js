// The ending and the lobby are cards over the board, which can be put aside and brought back.
import { all, on, one } from "./dom.js";

const chosen = new Map(); // whether the player has put it aside, by its data-card

function show() {
  for (const card of all("[data-card]")) {
    card.toggleAttribute("data-aside", chosen.get(card.dataset.card) ?? card.hasAttribute("data-starts-aside"));
  }
  one("#stage")?.toggleAttribute("inert", Boolean(one("#ending:not([data-aside])")));
}

function setAside(isAside) {
  const card = one("[data-card]");
  chosen.set(card.dataset.card, isAside);
  show();
  const behind = one("#cover button.main") ?? one("[data-shows-card]");
  (isAside ? behind : one("[data-landing]", card)).focus();
}

on("click", "[data-hides-card]", () => setAside(true));
on("click", "[data-shows-card]", () => setAside(false));
on("keydown", "[data-card]", (_, { key }) => key === "Escape" && setAside(true));
document.addEventListener("swapped", show);
show();
