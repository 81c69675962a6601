"""Whether a whole decision is on one screen."""

_FAULTS = """() => {
  const faults = [];
  const page = document.scrollingElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) {
    faults.push(`the page is ${page.scrollWidth} by ${page.scrollHeight}`);
  }
  const question = document.querySelector("#question");
  if (question && question.scrollHeight > question.clientHeight + 2) {
    faults.push("the question is cut off");
  }
  const isLit = (piece) => !piece.closest("[data-when]:not([data-shown])");
  const lit = [...document.querySelectorAll("#table :is([data-move], [data-pick])")].filter(isLit);
  const name = (piece) => piece.dataset.move ?? `pick ${piece.dataset.pick}`;
  const drawn = lit.filter((piece) => piece.checkVisibility({ visibilityProperty: true }));
  for (const each of new Set(lit.map(name))) {
    if (!drawn.some((piece) => name(piece) === each)) faults.push(`${each}: hidden`);
  }
  for (const piece of drawn) {
    const box = piece.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const hit = document.elementFromPoint(x, y);
    if (Math.min(box.left, box.top, innerWidth - box.right, innerHeight - box.bottom) < -1) {
      faults.push(`${name(piece)}: off the screen`);
    } else if (hit?.closest("[data-move], [data-pick], [data-why], button") !== piece) {
      faults.push(`${name(piece)}: under ${hit?.outerHTML.slice(0, 80)}`);
    } else if (Math.min(box.width, box.height) < SMALLEST) {
      faults.push(`${name(piece)}: only ${Math.round(box.width)} by ${Math.round(box.height)}`);
    }
  }
  return faults;
}"""
SMALLEST_TARGET = 32  # pixels each way. WCAG asks for 24.


def fit_script(smallest=SMALLEST_TARGET):
    """The check as the text of a JavaScript function, for any driver to run."""
    return _FAULTS.replace("SMALLEST", str(smallest))


def fit_faults(page, smallest=SMALLEST_TARGET):
    """What scrolls, and each lit piece that is hidden, covered, off the screen or too small."""
    return page.evaluate(fit_script(smallest))
