// Asks for a hint, lights its piece on the board, and names it in a strip beside the prompt.
import { on, one, parse } from "./dom.js";
import { lightMove, markMove } from "./lighting.js";
import { isOutdated, showPanel } from "./panels.js";
import { read } from "./requests.js";

const LONGEST_WAIT_MS = 10000;
const advice = one("#advice");
let wanted; // stands for the latest request, until the hint is put away
let markup;

const hintedMove = () => one("[data-plays]", advice)?.dataset.plays.split("|") ?? [];

function putAway() {
  wanted = markup = null;
  advice.hidden = true;
  advice.replaceChildren();
  one("#hint-told").textContent = "";
  markMove([]);
}

async function ask(address, extraMs = 0) {
  const mine = (wanted = {});
  const reply = await read(address, { isWanted: () => wanted === mine, extraMs });
  const hint = reply && parse(reply.text);
  if (!hint || isOutdated(hint)) return wanted === mine && putAway();
  markup = reply.text;
  const [unfinished, hadFocus] = [one("[data-awaits]", hint), advice.contains(document.activeElement)];
  advice.replaceChildren(...one("[data-in-brief]", hint).children);
  advice.hidden = false;
  one("#hint-told").textContent = one("p", advice).textContent;
  if (hadFocus) one("#hint")?.focus();
  lightMove(hintedMove(), false);
  if (unfinished) ask(unfinished.dataset.awaits, LONGEST_WAIT_MS);
}

if (advice) {
  on("click", "[data-hint]", async (button) => {
    if (button.ariaBusy) return;
    button.ariaBusy = true;
    await ask(button.dataset.hint).finally(() => (button.ariaBusy = null));
  });
  on("click", "[data-more-hints]", () => showPanel(markup));
  on("click", "[data-ends-hint]", putAway);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && !one("dialog[open]") && putAway());
  document.addEventListener("asked", putAway);
  document.addEventListener("swapped", () => markMove(hintedMove()));
}
