// Says a few words in the question's place, such as why a piece cannot be played, until the next tap or question.
import { one } from "./dom.js";

// Return whether the page has a place for remarks.
export function remark(text) {
  const place = one("#remark");
  if (place && place.textContent !== text) place.textContent = text;
  return Boolean(place);
}

const clear = () => remark("");

addEventListener("click", clear, true);
addEventListener("keydown", clear, true);
for (const type of ["asked", "decided"]) document.addEventListener(type, clear);
