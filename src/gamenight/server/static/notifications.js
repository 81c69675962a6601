// The system's notifications. They go through a service worker, since Android's Chrome has no other way.
const WORKER = "/static/notifications-worker.js";
const TAG = "turn";

// "granted", "denied" or "default", or else why there can be none: "insecure" or "absent".
export function permission() {
  if (!isSecureContext) return "insecure";
  return "Notification" in window && "serviceWorker" in navigator ? Notification.permission : "absent";
}

// Call this only during a tap that asks for it.
export async function askPermission() {
  await Notification.requestPermission();
  await prepare();
}

// Have the worker ready, if notifications are allowed. Resolves to its registration, or to nothing.
export async function prepare() {
  if (permission() !== "granted") return;
  const registration = await navigator.serviceWorker.register(WORKER).catch(() => null);
  const starting = registration && !registration.active && (registration.installing ?? registration.waiting);
  while (starting && !["activated", "redundant"].includes(starting.state)) {
    await new Promise((resolve) => starting.addEventListener("statechange", resolve, { once: true }));
  }
  return registration?.active ? registration : undefined;
}

export async function showNotification(title, body, address, vibrate) {
  const options = { body, vibrate, tag: TAG, renotify: true, icon: "/static/icon.svg", data: address };
  await (await prepare())?.showNotification(title, options).catch(() => {});
}

// Take away the notification that leads to this address.
export async function clearNotification(address) {
  if (permission() !== "granted") return;
  const registration = await navigator.serviceWorker.getRegistration(WORKER).catch(() => null);
  for (const each of (await registration?.getNotifications({ tag: TAG })) ?? []) if (each.data === address) each.close();
}
