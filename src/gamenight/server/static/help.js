// A piece's label, shown beside it: what it is, what playing it does, or why it cannot be played.
import { all, on, one } from "./page.js";

const LABELLED = "[data-help], [data-why], [data-move], [data-pick]";
const MARGIN = 8;
const tip = one("#tip");
let about, waiting;

function explain(piece) {
  clearTimeout(waiting);
  about = piece;
  tip.hidden = !piece;
  tip.textContent = piece?.getAttribute("aria-label") ?? "";
  if (!piece) return;
  tip.style.left = tip.style.top = 0;
  const [box, own] = [piece, tip].map((each) => each.getBoundingClientRect());
  const furthest = document.documentElement.clientWidth - own.width - MARGIN;
  const above = box.top - own.height - MARGIN;
  tip.style.left = `${Math.max(MARGIN, Math.min(box.left + (box.width - own.width) / 2, furthest))}px`;
  tip.style.top = `${above > MARGIN ? above : Math.min(box.bottom + MARGIN, innerHeight - own.height)}px`;
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  const piece = target.closest(LABELLED);
  if (pointerType !== "mouse" || piece === about) return;
  explain(null);
  if (piece) waiting = setTimeout(() => piece.matches(LABELLED) && explain(piece), 350);
});
document.addEventListener("click", ({ target }) => {
  const piece = target.closest(LABELLED);
  if (!document.activeElement.matches(":focus-visible") || piece?.matches("[data-help], [data-why]")) {
    explain(piece?.matches("[data-help], [data-why]") ? piece : null);
  }
});
document.addEventListener("focusin", ({ target }) => {
  const showIt = () => document.activeElement === target && explain(target);
  // After any scrolling that the focus causes.
  if (target.matches(LABELLED) && target.matches(":focus-visible")) waiting = setTimeout(showIt, 80);
});
document.addEventListener("focusout", () => explain(null));
document.addEventListener("keydown", ({ key }) => key === "Escape" && explain(null));
document.addEventListener("scroll", ({ target }) => about && target.contains(about) && (tip.hidden = true), true);
document.addEventListener("swapped", () => {
  if (about && !(about.isConnected && about.getAttribute("aria-label") === tip.textContent)) explain(null);
  offerWhatIsUnread();
});

function offerWhatIsUnread() {
  for (const offer of all("[data-until-read]")) offer.hidden = `read-${offer.dataset.untilRead}` in localStorage;
}

on("click", "[data-read]", (button) => {
  localStorage[`read-${button.closest("[data-until-read]").dataset.untilRead}`] = "yes";
  offerWhatIsUnread();
});
offerWhatIsUnread();
