// Takes a room's pages to its next game. A tab is taken to each game only once, so Back is never a
// trap. A page that is being read, such as a replay, is offered a link instead.
import { one } from "./dom.js";
import { unsent } from "./outbox.js";

const ARRIVAL_MS = 6000;
const FIRST_RETRY_MS = 10000;
const ENDING_ON_A_SCREEN_MS = 30000;
const marker = one("[data-room]");
const room = marker?.dataset.room;
const ownTable = location.pathname.match(/^\/t\/(\w+)/)?.[1];
const isTheRoom = location.pathname === room;
const mayBeMoved = isTheRoom || Boolean(one("#table[data-table]"));
const FOLLOWED = `followed ${room}`; // the latest game that this tab has been taken to, or has passed up
const ON_THE_WAY = "on the way"; // the game that it has set off for, until it gets there
const latestWhenDrawn = marker?.dataset.latest; // on the room's own page
let news, goingTo, arrivalTimer, screenTimer, retryTimer;

function strip(id) {
  const place = Object.assign(document.createElement("p"), { id, role: "status" });
  one(".overlays").prepend(place);
  return place;
}

// If this page is still here later, the other has failed to load. A slow line gets longer each time.
function goTo(table, patienceMs) {
  sessionStorage.setItem(ON_THE_WAY, (goingTo = table));
  clearTimeout(retryTimer);
  retryTimer = setTimeout(goTo, patienceMs, table, 2 * patienceMs);
  location.assign(`/t/${table}`);
}

function follow() {
  const { playing, is_expected } = news;
  if (unsent().length) return; // it would wait for this page's next visit
  const followed = sessionStorage.getItem(FOLLOWED);
  sessionStorage.setItem(FOLLOWED, playing?.table ?? followed ?? "");
  if (!playing || !mayBeMoved || [ownTable, goingTo].includes(playing.table)) return;
  // A new tab was opened on purpose. It moves only from the room's page, to its own game or to one
  // that began before its socket had opened.
  const isDue = followed === null ? isTheRoom && (is_expected || playing.table !== latestWhenDrawn) : playing.table !== followed;
  // A tap on a link, or a reload, cancels the loading of the game's page.
  const wasDiverted = sessionStorage.getItem(ON_THE_WAY) === playing.table;
  if (isDue || wasDiverted) goTo(playing.table, FIRST_RETRY_MS);
}

// Nobody is holding a television, so it goes back to the room by itself.
function leaveTheEnding() {
  if (news.is_a_screen && !news.playing && !isTheRoom && mayBeMoved) screenTimer ??= setInterval(() => one("#ending") && location.assign(room), ENDING_ON_A_SCREEN_MS);
  else screenTimer = clearInterval(screenTimer);
}

function offerTheGame(place) {
  const { playing } = news;
  if (!playing || playing.table === ownTable || isTheRoom) return place.replaceChildren();
  const href = `/t/${playing.table}`;
  if (one("a", place)?.pathname === href) return;
  place.replaceChildren(`The room is playing ${playing.title}. `, Object.assign(document.createElement("a"), { href, textContent: "Go to the game" }));
}

// Nobody comes in unnoticed, even during a game.
function announceArrivals(place, before) {
  const names = Object.entries(news.people).filter(([id]) => !(id in before)).map(([, name]) => `\u2068${name}\u2069`);
  if (!names.length || isTheRoom) return;
  place.textContent = `${new Intl.ListFormat("en").format(names)} joined the room.`;
  clearTimeout(arrivalTimer);
  arrivalTimer = setTimeout(() => place.replaceChildren(), ARRIVAL_MS);
}

// A tab at a room's door starts afresh, so somebody who is let back in goes on to their game.
const door = !room && location.pathname.match(/^\/r\/\w+/)?.[0];
if (door) sessionStorage.removeItem(`followed ${door}`);
if (ownTable && sessionStorage.getItem(ON_THE_WAY) === ownTable) sessionStorage.removeItem(ON_THE_WAY);

if (room) {
  const [offer, arrivals] = [strip("next-game"), strip("arrivals")];
  document.addEventListener("told:room", ({ detail }) => {
    const before = news ?? detail;
    news = detail;
    document.body.toggleAttribute("data-screen", news.is_a_screen);
    announceArrivals(arrivals, before.people);
    offerTheGame(offer);
    follow();
    leaveTheEnding();
  });
  document.addEventListener("outbox", () => news && follow());
  addEventListener("pagehide", () => {
    [screenTimer, retryTimer].forEach(clearTimeout);
    screenTimer = goingTo = undefined;
  });
  // Somebody who is no longer in the room is left with nothing of it on their screen. One who is
  // leaving by choice is already on their way elsewhere.
  document.addEventListener("told:gone", () => unsent().some(({ leaves }) => leaves) || location.replace(room));
}
