// At a shared device a hand is shown only while `asked` is what the server drew it for.
// Each uncovered table comes with its covered self, so covering it needs no server.
import { unsent } from "./outbox.js";
import { all, one } from "./page.js";
import { morph } from "./swap.js";

let asked = "";
let covered = null;

export const askedFor = () => asked;

export function ask(look) {
  asked = look;
  for (const button of all("[data-uncover]")) button.ariaBusy = button.dataset.uncover === look || null;
}

// Which of the two tables in a message from the server may be shown.
export function allowed(message) {
  const [table, spare] = message.children;
  const isUncovered = Boolean(spare) && table.dataset.look === asked;
  covered = isUncovered ? spare : null;
  if (!isUncovered) ask("");
  return isUncovered || !spare ? table : spare;
}

export function cover() {
  ask("");
  if (!covered) return;
  morph(one("#table"), covered); // nothing glides, since a piece would show where it came from
  covered = null;
  document.dispatchEvent(new Event("swapped"));
}

// Until the server has the move, the cover does not know who is next.
function showWhetherItWaits() {
  one("#cover")?.toggleAttribute("data-waits", unsent().length > 0);
  document.dispatchEvent(new Event("covered"));
}

document.addEventListener("decided", cover);
document.addEventListener("visibilitychange", cover);
addEventListener("pagehide", cover);
for (const news of ["outbox", "swapped"]) document.addEventListener(news, showWhetherItWaits);
