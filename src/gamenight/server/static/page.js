// What the other modules share: finding, listening, asking the server, and telling of trouble.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const isShown = (element) => element.getClientRects().length > 0 && !element.closest("[data-when]:not([data-shown])");
export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function on(type, selector, act) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) act(element, event);
  });
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// Once somebody has touched a field, new markup no longer changes what it shows.
export function showValues(fields) {
  for (const field of fields) {
    if (field.type === "checkbox") field.checked = field.dataset.value === "true";
    else field.value = field.dataset.value;
  }
}

let noticeTimer;

export function notify(text, near) {
  const own = near && (one(".fault[role]", near) ?? one("dialog[open] > .fault"));
  const place = own ?? one("#notice");
  place.textContent = text;
  if (own) return text && own.scrollIntoView({ block: "nearest" });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (place.textContent = ""), 8000);
}

// The reply, or null once the reason for there being none has been shown.
export async function ask(url, body, near, patience = 20000) {
  try {
    const method = body ? "POST" : "GET";
    const reply = await fetch(url, { method, body, signal: AbortSignal.timeout(patience) });
    notify(reply.ok ? "" : (await reply.json()).detail, near);
    return reply.ok ? reply : null;
  } catch {
    notify("The server did not answer. What it last saved will show when it is back.", near);
    document.dispatchEvent(new Event("doubt"));
    return null;
  }
}
