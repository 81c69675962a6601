// The replay's slider. One request is out at a time, and the latest position wins.
import { ask, on, one, parse } from "./page.js";
import { swap } from "./swap.js";

let isLoading = false;

async function catchUp(form) {
  const wanted = () => `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;
  if (isLoading) return;
  isLoading = true;
  let shown;
  while (shown !== wanted()) {
    const reply = await ask((shown = wanted()));
    if (reply) swap(one("#table"), one("#table", parse(await reply.text())));
  }
  history.replaceState(null, "", shown);
  isLoading = false;
}

on("input", "#replay", catchUp);
on("click", "[data-nudge]", ({ form, dataset }) => {
  form.elements.step.stepUp(Number(dataset.nudge));
  catchUp(form);
});
