// Keeps a room's own page up to date. Who would be dealt in depends on who is offline.
import { one } from "./dom.js";
import { dialog, refresh } from "./panels.js";
import { refreshThePage } from "./refresh.js";

let offline;

if (one("#room")) {
  document.addEventListener("told:room", () => {
    refreshThePage();
    if (one(".seat-list", dialog)) refresh();
  });
  // A newcomer's mark of presence is still to be filled in.
  new MutationObserver(() => document.dispatchEvent(new Event("swapped"))).observe(one("#people ul"), { childList: true });
  document.addEventListener("told:presence", ({ detail: { people } }) => {
    const now = Object.keys(people).filter((id) => people[id] === "offline").join();
    if (now !== (offline ?? now)) refreshThePage();
    offline = now;
  });
}
