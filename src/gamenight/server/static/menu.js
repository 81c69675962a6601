// The menu and a phone's log are popovers. The browser opens them, and closes them on a tap outside.
import { all, on, one } from "./dom.js";

let isClosing;

// That tap must not also play whatever lies under it.
addEventListener("pointerdown", ({ target }) => {
  isClosing = Boolean(one(":popover-open")) && !target.closest(":popover-open");
}, true);
addEventListener("click", (event) => {
  if (!isClosing || !event.detail) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  for (const each of all(":popover-open")) each.hidePopover();
}, true);

on("click", ":popover-open :is(button, a):not([popovertarget=log][popovertargetaction=hide])", (item) => item.closest("[popover]").hidePopover());
