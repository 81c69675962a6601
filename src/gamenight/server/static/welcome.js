// Offers a newcomer the rules at each table, until they have opened or dismissed that offer once.
import { all, on } from "./dom.js";

const storageKey = (offer) => `read-${offer.dataset.untilRead}`;

function showUnreadOffers() {
  for (const offer of all("[data-until-read]")) offer.hidden = storageKey(offer) in localStorage;
}

on("click", "[data-read]", (button) => {
  localStorage[storageKey(button.closest("[data-until-read]"))] = "yes";
  showUnreadOffers();
});
document.addEventListener("swapped", showUnreadOffers);
showUnreadOffers();
