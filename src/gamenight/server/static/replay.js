// The replay's slider. One request is out at a time, and the latest position wins.
import { ask, on, one, parse } from "./page.js";
import { swap } from "./swap.js";

const MS_A_MOVE = 900;
let isLoading = false;
let running, bookmarking;

async function catchUp(form) {
  const wanted = () => `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;
  if (isLoading) return;
  isLoading = true;
  let shown;
  try {
    while (shown !== wanted()) {
      const reply = await ask((shown = wanted()));
      if (reply) swap(one("#table"), one("#table", parse(await reply.text())));
    }
  } finally {
    isLoading = false;
  }
  // Safari throws if the address changes too often.
  clearTimeout(bookmarking);
  bookmarking = setTimeout(() => history.replaceState(null, "", shown), 500);
}

function nudge(form, moves) {
  const { step } = form.elements;
  step.stepUp(moves);
  if (step.value === step.max) run(form, false);
  catchUp(form);
}

function run(form, isOn) {
  clearInterval(running);
  running = isOn && setInterval(() => nudge(form, 1), MS_A_MOVE);
  one("[data-run]").setAttribute("aria-pressed", isOn);
}

on("input", "#replay", catchUp);
on("click", "[data-nudge]", ({ form, dataset }) => nudge(form, Number(dataset.nudge)));
on("click", "[data-run]", ({ form }) => run(form, !running));
