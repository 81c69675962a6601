// Helpers for finding elements, listening to them and parsing markup.

export const LIT = "[data-move], [data-pick]";
export const PIECES = `${LIT}, [data-withdraws], [data-why], [data-help]`;

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const isShown = (element) => element.getClientRects().length > 0 && !element.closest("[data-when]:not([data-shown])");
export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// Call `handler(element, event)` for events in any element that matches, now or later.
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(element, event);
  });
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// What the player used last: "mouse", "touch" or "keyboard".
export const inputKind = () => document.body.dataset.input;
addEventListener("pointerdown", ({ pointerType }) => (document.body.dataset.input = pointerType === "mouse" ? "mouse" : "touch"), true);
addEventListener("keydown", () => (document.body.dataset.input = "keyboard"), true);

// The document gets an "awake" event when the page is shown again, comes back from the browser's
// history or is back online.
function announceAwake() {
  if (!document.hidden) document.dispatchEvent(new Event("awake"));
}

document.addEventListener("visibilitychange", announceAwake);
addEventListener("online", announceAwake);
addEventListener("pageshow", ({ persisted }) => {
  if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") announceAwake();
});
