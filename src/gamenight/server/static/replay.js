// The replay's slider and buttons. Only one request is out at a time, for the latest position wanted.
import { all, LIT, on, one, parse } from "./dom.js";
import { lightMove } from "./lighting.js";
import { showPane } from "./panes.js";
import { remark } from "./remarks.js";
import { read } from "./requests.js";
import { swap } from "./swap.js";

const MS_A_MOVE = 900;
const REVIEW_POLL_MS = 2000;
let isLoading = false;
let running, addressTimer, reviewTimer;

const wanted = (form) => `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;

// Load positions until the one on the screen is the one that the form asks for.
async function catchUp(form) {
  if (isLoading) return;
  isLoading = true;
  let shown;
  try {
    while (shown !== wanted(form)) {
      const reply = await read(() => (shown = wanted(form)));
      if (reply) swap(one("#table"), one("#table", parse(reply.text)));
      else return run(form, false);
    }
  } finally {
    isLoading = false;
  }
  awaitTheReview(form);
  // Safari throws if the address changes too often.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", shown), 500);
}

function awaitTheReview(form) {
  clearTimeout(reviewTimer);
  if (one("#review-to-come")) reviewTimer = setTimeout(catchUp, REVIEW_POLL_MS, form);
}

function nudge(form, moves) {
  const { step } = form.elements;
  step.stepUp(moves);
  if (step.value === step.max) run(form, false);
  catchUp(form);
}

// Start or stop playing through. This waits for each board, so no move is skipped while the server is away.
function run(form, isOn) {
  clearInterval(running);
  const advance = () => {
    if (!isLoading) nudge(form, 1);
  };
  running = isOn ? setInterval(advance, MS_A_MOVE) : null;
  one("[data-run]").setAttribute("aria-pressed", isOn);
}

// Light the piece of a mistake's better move, or of the move that was played.
function showChoice(chosen = one("[data-choice=better]")) {
  for (const each of all("[data-choice]")) each.setAttribute("aria-pressed", each === chosen);
  if (chosen) showPane(null); // a sheet that was opened earlier may lie over the piece
  lightMove(chosen?.dataset.lights.split("|") ?? []);
}

on("click", "[data-choice]", (button) => showChoice(button));
on("input", "#replay", catchUp);
on("click", "[data-nudge]", ({ form, dataset }) => nudge(form, Number(dataset.nudge)));
on("click", "[data-run]", ({ form }) => run(form, !running));
if (one("#replay")) {
  awaitTheReview(one("#replay"));
  showChoice();
  on("click", LIT, (piece) => remark(`Nothing can be played in a replay. ${piece.getAttribute("aria-label") ?? ""}`));
  document.addEventListener("swapped", () => showChoice());
}
