// Which keystrokes in the editor are undone together. Typing on in one field is one run, and so is
// erasing on, since no text is lost that way. The page decides, so a bad connection changes nothing.
let run;

function isWithin(text, longer) {
  let at = 0;
  return [...text].every((letter) => (at = longer.indexOf(letter, at) + 1));
}

// The id of the run that takes this field from what it `was` to what is `typed`.
export function runFor(target, was, typed) {
  const isOpen = run?.target === target && typed !== run.first;
  const goesOn = isOpen && (isWithin(was, typed) || (isWithin(typed, was) && isWithin(was, run.first)));
  if (!goesOn) run = { id: String(Math.random()), target, first: was };
  return run.id;
}

export const endTheRun = () => (run = null);

// Meanwhile another tab may have changed the field, or taken up what this one has not sent.
for (const news of ["focusin", "awake"]) document.addEventListener(news, endTheRun);
