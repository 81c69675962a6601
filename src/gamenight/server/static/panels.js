// Opens panels, such as Rules and Seats. Each is a modal dialog, so while it is open it takes every click and key.
import { on, one, parse } from "./dom.js";
import { read } from "./requests.js";
import { morph } from "./swap.js";

export const dialog = one("#dialog");
let opened;

// A hint or a log tells a seat's secrets, so it must go when the table is covered or moves on.
export function isOutdated(content) {
  const { forSeat, forDecision } = one("[data-for-seat]", content)?.dataset ?? {};
  const { seat, decision } = one("#table")?.dataset ?? {};
  return Boolean(forSeat) && (forSeat !== seat || (forDecision ?? decision) !== decision);
}

function fill(markup) {
  const body = one("#dialog-body");
  const fresh = body.cloneNode();
  fresh.append(parse(markup));
  if (isOutdated(fresh)) return;
  if (!dialog.open) body.replaceChildren();
  morph(body, fresh);
  if (dialog.open) return;
  one(":scope > .fault", dialog).textContent = "";
  dialog.showModal();
}

// Fetch a panel and show it. The latest request wins, and closing the panel ends the wait.
async function open(address) {
  const asked = (opened = { address });
  const wasOpen = dialog.open;
  const isWanted = () => opened === asked && (dialog.open || !wasOpen);
  const reply = await read(address, { isWanted });
  if (reply) fill(reply.text);
}

// Show this markup as the panel. No panel that is still being fetched may replace it.
export function showPanel(markup) {
  opened = null;
  fill(markup);
}

export function refresh() {
  if (dialog.open && opened) open(opened.address);
}

document.addEventListener("swapped", () => {
  if (!isOutdated(dialog)) return;
  dialog.close();
  one("#dialog-body").replaceChildren();
});

on("click", "[data-open]", async (button) => {
  if (button.ariaBusy) return;
  button.ariaBusy = true;
  await open(button.dataset.open).finally(() => (button.ariaBusy = null));
});

// Open a panel that is already in the page.
on("click", "[data-panel]", (button) => one(`#${button.dataset.panel}`).showModal());

on("click", "dialog", (panel, { target, clientX, clientY, detail }) => {
  const { left, right, top, bottom } = panel.getBoundingClientRect();
  const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  if (target === panel && detail && isOutside) panel.close();
});

// Refresh the Seats panel if somebody sits down or leaves while it is open.
const seated = () => one("#players")?.dataset.seating;
let lastSeated = seated();
document.addEventListener("swapped", () => {
  if (lastSeated !== seated() && one("dialog[open] .seat-list")) refresh();
  lastSeated = seated();
});
