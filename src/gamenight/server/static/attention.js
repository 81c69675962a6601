// Whether anybody is at this page. A screen that was left on must not keep its owner here for ever,
// since votes wait for them and they would get no alerts.
const IDLE_MS = 5 * 60 * 1000;
let usedAt = Date.now();

export const isAway = () => document.hidden || Date.now() - usedAt > IDLE_MS;

for (const type of ["pointerdown", "pointermove", "click", "keydown", "wheel", "visibilitychange"]) {
  addEventListener(type, () => (usedAt = Date.now()), { capture: true, passive: true });
}
