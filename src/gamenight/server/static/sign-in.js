// Asks for the house password: on the page that stands in for any other, or over an open page whose
// password has changed. An outsider gets no other script, so this imports nothing. It does not use
// the outbox either, which would keep the password in the browser's storage.
const SIGN_IN = "/sign-in";
const TIMEOUT_MS = 15000;

const call = (options) => fetch(SIGN_IN, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
const isSignedIn = async () => (await call())?.ok;

// Return what went wrong, or nothing if this browser is now in.
async function signIn(password) {
  const reply = await call({ method: "POST", body: new URLSearchParams({ password }) });
  if (reply?.ok) return (await call())?.status === 401 ? "Gamenight needs its cookie to let you in. Allow it, and try again." : "";
  const refusal = await reply?.json().catch(() => null);
  return refusal?.detail ?? "The server did not answer. Try again.";
}

// Put the form in `place`, and resolve once this browser is in, even if that was done in another tab.
function ask(place, title, advice) {
  place.innerHTML = `
    <form class="card">
      <h1 id="house-password-title">${title}</h1>
      <p>${advice}</p>
      <label>House password <input type="password" autocomplete="current-password" autocapitalize="none" autocorrect="off" spellcheck="false" required></label>
      <label class="row"><input type="checkbox"> Show what I type</label>
      <p class="fault" role="alert"></p>
      <button class="main">Come in</button>
    </form>`;
  const [form, fault] = [place.querySelector("form"), place.querySelector(".fault")];
  const [field, shows, button] = form.elements;
  shows.onchange = () => (field.type = shows.checked ? "text" : "password");
  field.focus();
  const asking = new AbortController();
  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (button.ariaBusy) return;
      button.ariaBusy = true;
      fault.textContent = "";
      fault.textContent = await signIn(field.value);
      button.ariaBusy = null;
      if (fault.textContent) field.focus();
      else resolve();
    };
    for (const type of ["visibilitychange", "reconnected"]) {
      document.addEventListener(type, async () => (await isSignedIn()) && resolve(), { signal: asking.signal });
    }
  }).then(() => asking.abort());
}

// The page stays as it is underneath, so that nothing is lost that it has yet to send.
async function askAgain() {
  if (document.getElementById("house-password")) return;
  const door = Object.assign(document.createElement("dialog"), { id: "house-password" });
  door.setAttribute("aria-labelledby", "house-password-title");
  door.onclose = () => door.remove(); // the next refusal brings it back
  door.onkeydown = (event) => event.stopPropagation(); // these keys are not for the table
  document.body.append(door);
  door.showModal();
  await ask(door, "The house password has changed", "Type the new one to carry on. Nothing that you have done here is lost.");
  door.close();
  document.dispatchEvent(new Event("awake"));
}

const page = document.querySelector("main#house-password");
if (page) ask(page, "Welcome", "These games are for friends of the house. Whoever invited you knows the password.").then(() => location.reload());
else document.addEventListener("told:signed-out", askAgain);
