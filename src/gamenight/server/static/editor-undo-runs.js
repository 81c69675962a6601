// Groups the editor's keystrokes into runs, each of which one Undo takes back.
// Continued typing in one field is one run, and so is continued erasing, since neither loses text.
// The page decides this, so a bad connection cannot change the grouping.
let run;

// Whether `longer` is `text` with only letters added.
function isSubsequence(text, longer) {
  let at = 0;
  for (const letter of text) {
    at = longer.indexOf(letter, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

// Return the id of the run that takes this field from what it `was` to what is `typed`.
export function runFor(target, was, typed) {
  const isOpen = run?.target === target && typed !== run.first;
  const goesOn = isOpen && (isSubsequence(was, typed) || (isSubsequence(typed, was) && isSubsequence(was, run.first)));
  if (!goesOn) run = { id: String(Math.random()), target, first: was };
  return run.id;
}

export const endTheRun = () => (run = null);

// While the focus was away, another tab may have changed the field, or sent this tab's unsent edits.
for (const type of ["focusin", "awake"]) document.addEventListener(type, endTheRun);
