// Shows whether each person is here, away or offline, and how many are watching.
import { all, one } from "./dom.js";

const RESTART_MS = 4000; // after the server restarts, the other pages take this long to find it
let [people, spectators] = [{}, 0];
let latest, settling;

function show() {
  for (const place of all("[data-presence]")) {
    const status = people[place.dataset.presence] ?? "";
    if (place.textContent === status) continue;
    const mark = Object.assign(document.createElement("span"), { className: `presence is-${status}`, title: status });
    mark.append(Object.assign(document.createElement("span"), { textContent: status }));
    place.replaceChildren(...(status ? [mark] : []));
  }
  const count = one("#spectators");
  if (count) count.textContent = spectators ? `${spectators} ${spectators === 1 ? "spectator" : "spectators"}` : "";
}

function takeIn() {
  if (!latest) return;
  const shown = ([name, status]) => [name, settling && status === "offline" ? (people[name] ?? status) : status];
  people = Object.fromEntries(Object.entries(latest.people).map(shown));
  spectators = latest.spectators;
  show();
}

document.addEventListener("told:presence", ({ detail }) => {
  latest = detail;
  takeIn();
});
document.addEventListener("reconnected", () => {
  clearTimeout(settling);
  settling = setTimeout(() => {
    settling = null;
    takeIn();
  }, RESTART_MS);
});
document.addEventListener("swapped", show);
