// Shows somebody who comes back what has happened since their last move, in the strip where tips appear.
import { on, one, parse } from "./dom.js";
import { isTemporary, keepTrying, request } from "./requests.js";
import { morph } from "./swap.js";

const recap = one("#recap");
const table = () => one("#table").dataset;
const isReloaded = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
let seenStep; // the latest that was on the screen while somebody could see it
let isReturning = false; // until the first table after waking or reconnecting
let hasMissedSomething = isReloaded;
let caughtUp = new Set(); // the seats that need it no more. At a shared device each gets its own.
let wanted; // for whom it is shown or being fetched, and for which step

// It tells a seat's secrets, so it lasts only while that seat is on the screen.
const viewer = () => (table().seat && !one("#ending, [data-deleted]") ? [table().seat, table().look].join() : "");

function hide() {
  if (recap.contains(document.activeElement)) one("#prompt").focus();
  wanted = null;
  recap.hidden = true;
  one("#recap-lines").replaceChildren();
  unfold(false);
}

function dismiss() {
  caughtUp.add(table().seat);
  hide();
}

function unfold(isWhole) {
  recap.toggleAttribute("data-whole", isWhole);
  one("#recap-more").ariaExpanded = isWhole;
  one("#recap-more").textContent = isWhole ? "Less" : "More";
}

async function fetchIt() {
  const { table: address, seat, step, look = "" } = table();
  const asked = (wanted = { viewer: viewer(), step });
  const reply = await keepTrying(async (attempt) => {
    if (wanted !== asked) return {};
    const answer = await request(`${address}/recap?${new URLSearchParams({ seat, look })}`, {}, attempt);
    return !isTemporary(answer) && answer;
  });
  if (wanted !== asked) return;
  if (!reply.ok || !reply.text) return dismiss();
  recap.hidden = false;
  const fresh = one("#recap-lines").cloneNode();
  fresh.append(parse(reply.text));
  morph(one("#recap-lines"), fresh);
}

function update() {
  if (wanted && wanted.viewer !== viewer()) hide();
  if (document.hidden) return;
  const { seat, step, decision, hold } = table();
  if (isReturning && step !== seenStep) [hasMissedSomething, caughtUp] = [true, new Set()];
  [isReturning, seenStep] = [false, step];
  if (!viewer() || caughtUp.has(seat) || Number(hold) || wanted?.step === step) return;
  // Somebody who has only just sat down is not coming back.
  if (hasMissedSomething || Number(decision)) fetchIt();
  else caughtUp.add(seat);
}

if (recap) {
  update();
  document.addEventListener("swapped", update);
  document.addEventListener("told:gone", hide);
  for (const type of ["awake", "reconnected"]) document.addEventListener(type, () => (isReturning = true));
  addEventListener("decided", dismiss, true); // before a cover takes the seat away
  on("click", "#recap-done", dismiss);
  on("click", "#recap-more", () => unfold(!recap.hasAttribute("data-whole")));
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") unfold(false);
  });
}
