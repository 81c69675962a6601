// The replay's slider. One request is out at a time, and the latest position wins.
import { on, one, parse, read } from "./page.js";
import { swap } from "./swap.js";

const [MS_A_MOVE, MS_BETWEEN_LOOKS] = [900, 2000];
let isLoading = false;
let running, bookmarking, looking;

const wanted = (form) => `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;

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
  clearTimeout(bookmarking);
  bookmarking = setTimeout(() => history.replaceState(null, "", shown), 500);
}

function awaitTheReview(form) {
  clearTimeout(looking);
  if (one("#review-to-come")) looking = setTimeout(catchUp, MS_BETWEEN_LOOKS, form);
}

function nudge(form, moves) {
  const { step } = form.elements;
  step.stepUp(moves);
  if (step.value === step.max) run(form, false);
  catchUp(form);
}

// It waits for the board, so that no move is passed over while the server is away.
function run(form, isOn) {
  clearInterval(running);
  running = isOn && setInterval(() => isLoading || nudge(form, 1), MS_A_MOVE);
  one("[data-run]").setAttribute("aria-pressed", isOn);
}

on("input", "#replay", catchUp);
on("click", "[data-nudge]", ({ form, dataset }) => nudge(form, Number(dataset.nudge)));
on("click", "[data-run]", ({ form }) => run(form, !running));
if (one("#replay")) awaitTheReview(one("#replay"));
