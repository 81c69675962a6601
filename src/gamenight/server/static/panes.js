// Shows one of a board's panes at a time, as tabs or sheets. The board's style sheet says how they look.
import { all, on, one } from "./dom.js";

let chosen = null; // by the player, until the next question
let turn;

const asked = () => one("[data-pane][data-asked]")?.dataset.pane ?? "";

function show() {
  const key = chosen ?? asked();
  for (const pane of all("[data-pane]")) pane.toggleAttribute("data-showing", pane.dataset.pane === key);
  for (const tab of all("[data-tab]")) tab.setAttribute("aria-expanded", tab.dataset.tab === key);
}

// Show the pane that has this key. With null, go back to the one that the question is about.
export function showPane(key) {
  chosen = key;
  show();
}

on("click", "[data-tab]", ({ dataset, ariaExpanded }) => showPane(ariaExpanded === "true" ? null : dataset.tab));

function afterSwap() {
  const { seat, decision } = one("#table")?.dataset ?? {};
  const now = [seat, decision, Boolean(one("#table.my-turn"))].join();
  if (now !== turn) chosen = null;
  turn = now;
  show();
}

document.addEventListener("swapped", afterSwap);
afterSwap();
