// The editor's More buttons. Each shows the rarer fields of one form, until it is pressed again.
import { all, on, one } from "./dom.js";

const pressed = new Set(); // the ids of the buttons, since the server's drawing has them all shut

export function showMore() {
  for (const button of all(".e-more")) button.setAttribute("aria-expanded", pressed.has(button.id));
}

on("click", ".e-more", (button, event) => {
  const opens = !pressed.delete(button.id);
  if (opens) pressed.add(button.id);
  showMore();
  // The fields come before the button, so Tab would miss them. A key's click has no count.
  if (opens && !event.detail) one(":scope > .e-waits :is(input, select, textarea, button)", button.parentElement)?.focus();
});
