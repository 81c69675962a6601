// A tap on a notification brings its table to the front. This worker handles no requests, and keeps nothing.
async function bringToTheFront(address) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find(({ url }) => new URL(url).pathname === address);
  return page ? page.focus() : clients.openWindow(address);
}

addEventListener("install", () => skipWaiting());
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringToTheFront(event.notification.data));
});
