// Tells a player who is looking elsewhere that it is their turn. An alert names the game and nothing more.
import { isAway } from "./attention.js";
import { canChime, chime, unlockTheChime } from "./chime.js";
import { all, on, one } from "./dom.js";
import { isFirstToClaim } from "./first-tab.js";
import { notify } from "./messages.js";
import { askPermission, clearNotification, permission, prepare, showNotification } from "./notifications.js";
import { showPanel } from "./panels.js";

const KEY = "gamenight-alerts";
const BUZZ_MS = [120, 80, 120];
// The tab in which the player can see the turn claims it at once. Then come those that may make a sound.
const TOUCHED_TAB_MS = 300;
const UNTOUCHED_TAB_MS = 1500;
const panel = one("#alerts-panel");
let isOn = true; // all that there is, if the browser will store nothing
let isTouched = false;
let current = {}; // the latest turn that this page has heard of
let hasAlerted = false; // a turn of several decisions gets one alert

const isLookedAt = () => !isAway() && document.hasFocus();
const canVibrate = () => "vibrate" in navigator && matchMedia("(pointer: coarse)").matches;

function recall() {
  try {
    isOn = localStorage.getItem(KEY) !== "off";
  } catch {}
  showSettings();
}

function switchAlerts({ checked }) {
  isOn = checked;
  try {
    localStorage.setItem(KEY, isOn ? "on" : "off");
  } catch {}
  showSettings();
}

function showSettings() {
  const facts = [`sound-${canChime}`, `vibration-${canVibrate()}`, `notification-${permission()}`, `awake-${"wakeLock" in navigator}`];
  for (const line of all("[data-if-browser]")) line.hidden = !facts.includes(line.dataset.ifBrowser);
  for (const state of all("#alerts-button small")) state.textContent = isOn ? "on" : "off";
  for (const box of all("#alerts-switch")) box.checked = isOn;
}

function raise(title, body, address, withANotification) {
  chime();
  if (canVibrate() && isTouched && !document.hidden) navigator.vibrate(BUZZ_MS); // or else it is refused
  if (withANotification) showNotification(title, body, address, BUZZ_MS);
}

// `turn` names the decisions that this device is asked for, and is empty if there are none.
async function hearOf({ address, turn, game }) {
  if (address === current.address && turn === current.turn) return;
  const heard = (current = { address, turn });
  if (!turn) {
    hasAlerted = false;
    return clearNotification(address);
  }
  const isInSight = () => isLookedAt() && address === one("#table")?.dataset.table;
  if (!isInSight()) await new Promise((resolve) => setTimeout(resolve, isTouched ? TOUCHED_TAB_MS : UNTOUCHED_TAB_MS));
  if (heard !== current) return;
  const wasInSight = isInSight();
  if (!(await isFirstToClaim(`${address} ${turn}`)) || wasInSight || hasAlerted || !isOn) return;
  hasAlerted = true;
  const words = `It is your turn in ${game}.`;
  if (isLookedAt()) notify(words);
  raise("Your turn", words, address, !isLookedAt());
}

function lookAtTheTable() {
  const { table: address, turn, hold } = one("#table").dataset;
  if (!Number(hold)) hearOf({ address, turn, game: panel.dataset.game });
}

function welcomeBack() {
  if (!isLookedAt()) return;
  hasAlerted = false;
  clearNotification(location.pathname);
  showSettings(); // the permission may have been changed in the browser's settings
}

if (panel || one("[data-live]")) {
  recall();
  prepare();
  addEventListener("storage", recall);
  for (const type of ["click", "keydown"]) {
    addEventListener(type, () => {
      isTouched = true;
      if (isOn) unlockTheChime();
    });
  }
  addEventListener("focus", welcomeBack);
  document.addEventListener("awake", welcomeBack);
  document.addEventListener("told:turn", ({ detail }) => hearOf(detail)); // at another of the room's tables
  document.addEventListener("told:gone", () => hearOf({ address: location.pathname, turn: "" }));
  if (one("#table[data-table]")) {
    welcomeBack();
    lookAtTheTable();
    document.addEventListener("swapped", lookAtTheTable);
  }
  on("click", "#alerts-button", () => {
    showPanel(panel.innerHTML);
    showSettings();
  });
  on("change", "#alerts-switch", switchAlerts);
  on("click", "#alerts-allow", async () => {
    await askPermission();
    showSettings();
    one("#alerts-try")?.focus();
  });
  on("click", "#alerts-try", () => {
    isTouched = true;
    raise("Gamenight", "This is how you will be told of your turn.", location.pathname, true);
  });
}
