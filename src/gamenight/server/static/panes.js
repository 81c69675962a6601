// Shows one of a board's panes at a time, as tabs or sheets. The board's style sheet says how they look.
import { all, isShown, on, one } from "./dom.js";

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

// The button that would show a part of the board, if that lies in a pane that is shut.
export function tabFor(part) {
  const key = part.closest("[data-pane]:not([data-showing])")?.dataset.pane;
  return all("[data-tab]").find((tab) => tab.dataset.tab === key && isShown(tab));
}

export function reveal(part) {
  const tab = tabFor(part);
  if (tab) showPane(tab.dataset.tab);
}

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || chosen === null || one("dialog[open], :popover-open")) return;
  const tab = all("[data-tab][aria-expanded=true]").find(isShown);
  showPane(null);
  tab?.focus();
});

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
