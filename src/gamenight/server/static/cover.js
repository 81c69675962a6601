// Covers and uncovers the table at a device that several people share.
// A seat's secrets are shown only if the server drew them for the look that this page has asked for.
// Each uncovered table comes with a covered copy, so covering it needs no server.
import { all, one } from "./dom.js";
import { unsent } from "./outbox.js";
import { morph } from "./swap.js";

let asked = "";
let covered = null;

export const askedFor = () => asked;

export function askFor(look) {
  asked = look;
  for (const button of all("[data-uncover]")) button.ariaBusy = button.dataset.uncover === look ? "true" : null;
}

// Choose which of the tables in a message from the server may be shown.
export function tableToShow(message) {
  const [table, coveredCopy] = message.children;
  const isUncovered = Boolean(coveredCopy) && table.dataset.look === asked;
  covered = isUncovered ? coveredCopy : null;
  if (!isUncovered) askFor("");
  return isUncovered || !coveredCopy ? table : coveredCopy;
}

export function cover() {
  askFor("");
  if (!covered) return;
  morph(one("#table"), covered); // nothing glides, since a piece would show where it came from
  covered = null;
  document.dispatchEvent(new Event("swapped"));
}

// Show "Sending" on the cover until the server has the move, since only it knows who is next.
function showWhetherSending() {
  one("#cover")?.toggleAttribute("data-waits", unsent().length > 0);
  document.dispatchEvent(new Event("covered"));
}

document.addEventListener("decided", cover);
document.addEventListener("visibilitychange", cover);
addEventListener("pagehide", cover);
for (const type of ["outbox", "swapped"]) document.addEventListener(type, showWhetherSending);
