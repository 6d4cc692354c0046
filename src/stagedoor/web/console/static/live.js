// Keeps a page current. On each server-sent event it reads the page again and swaps the parts that changed.
//
//   data-live         the element is replaced when its HTML changes
//   data-live="list"  its children, matched by id, are added, replaced, moved and removed
//   data-live="log"   the same, but children that have slipped out of the latest page stay
//
// A part that holds unsaved typing is never replaced or removed.

const served = new WeakMap();
const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
const moment = () => new Promise((resolve) => setTimeout(resolve, 50));
const isEdited = (part) => part.matches("[data-edited]") || part.querySelector("[data-edited]") !== null;

function adopt(part) {
  served.set(part, part.outerHTML);
  return part;
}

function update(part, fresh) {
  if (served.get(part) === fresh.outerHTML || isEdited(part)) return part;
  adopt(fresh);
  for (const details of [fresh, ...fresh.querySelectorAll("details[id]")]) {
    if (document.getElementById(details.id)?.open) details.open = true;
  }
  part.replaceWith(fresh);
  htmx.process(fresh);
  return fresh;
}

function updateChildren(list, fresh) {
  const present = new Map([...list.children].map((child) => [child.id, child]));
  const wanted = [...fresh.children].filter((child) => child.id);
  if (list.dataset.live === "log" && !present.has(wanted[0]?.id)) {
    // More has arrived than one page holds, and keeping the old lines would hide the gap.
    list.replaceChildren(...[...fresh.children].map(adopt));
    htmx.process(list);
    return;
  }
  if (list.dataset.live === "list") {
    const ids = new Set(wanted.map((child) => child.id));
    for (const [id, child] of present) {
      if (ids.has(id)) continue;
      if (!isEdited(child)) child.remove();
      else if (!child.querySelector(".htmx-request")) child.classList.add("outdated");
    }
  }
  let previous = list.dataset.live === "log" ? present.get(wanted[0].id).previousElementSibling : null;
  for (const child of wanted) {
    const part = present.has(child.id) ? update(present.get(child.id), child) : adopt(child);
    let place = previous ? previous.nextElementSibling : list.firstElementChild;
    while (place?.classList.contains("outdated")) place = place.nextElementSibling;
    // Moving an element takes the caret out of it.
    if (place !== part && !(part.isConnected && isEdited(part))) list.insertBefore(part, place);
    if (!present.has(child.id)) htmx.process(part);
    previous = part;
  }
}

function show(page) {
  const focused = document.activeElement;
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const part = document.getElementById(fresh.id);
    if (part) (fresh.dataset.live ? updateChildren : update)(part, fresh);
  }
  if (focused.id && focused !== document.activeElement) {
    const successor = document.getElementById(focused.id);
    successor?.focus({ preventScroll: true });
    if (focused.selectionStart) successor?.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
  // Signing in again, in another tab, changes the token.
  const token = "meta[name=csrf-token]";
  document.querySelector(token).content = page.querySelector(token).content;
  tell("live:after", { lostFocus: !focused.isConnected && document.activeElement === document.body });
}

let reading = false;
let outdated = false;
let resting = false;
let restUntil = 0;
let stream = null;
let pressed = false;

async function read() {
  const address = location.href;
  const answer = await fetch(address, { headers: { "HX-Request": "true" } });
  const body = await answer.text();
  if (answer.status === 404 || answer.status === 403) location.assign("/console");
  else if (answer.status === 401) tell("toast", { text: body, failed: true });
  else if (answer.status === 200 && address === location.href) {
    // A button that is swapped between press and release loses its click.
    while (pressed) await moment();
    show(new DOMParser().parseFromString(body, "text/html"));
  }
}

async function refresh() {
  outdated = true;
  if (reading) return;
  reading = true;
  while (outdated) {
    outdated = false;
    const started = performance.now();
    await read().catch(console.warn);
    restUntil = performance.now() + 2 * (performance.now() - started);
  }
  reading = false;
}

// A slow page, such as a search of the whole history, must not keep a busy server reading it over and over.
async function refreshWhenRested() {
  if (resting) return;
  resting = true;
  while (reading || performance.now() < restUntil) await moment();
  resting = false;
  refresh();
}

// Browsers allow six connections to a host, so a hidden tab gives its stream up.
function listen() {
  stream?.close();
  if (document.hidden) return;
  stream = new EventSource(document.querySelector("[data-events]").dataset.events);
  stream.onmessage = refreshWhenRested;
  stream.onerror = ({ target }) => {
    if (target.readyState !== EventSource.CLOSED) return;
    refresh();
    setTimeout(() => target === stream && listen(), 10000);
  };
}

for (const part of document.querySelectorAll("[data-live]")) {
  (part.dataset.live ? [...part.children] : [part]).forEach(adopt);
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.closest("[data-live]")) target.form.dataset.edited = "";
});

const contentOf = (form) => new URLSearchParams(new FormData(form)).toString();
const sent = new WeakMap();

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  const form = detail.elt.closest("form");
  if (form) sent.set(form, contentOf(form));
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const form = detail.elt.closest("form");
  if (detail.successful && form && sent.get(form) === contentOf(form)) {
    delete form.dataset.edited;
    if (form.matches("[data-reset]")) form.reset();
    form.closest("details")?.removeAttribute("open");
  }
  if (detail.requestConfig.verb !== "get" && !detail.xhr.getResponseHeader("HX-Redirect")) refresh();
});

document.addEventListener("pointerdown", ({ button }) => (pressed = button === 0));
for (const name of ["pointerup", "pointercancel", "change", "contextmenu"]) {
  document.addEventListener(name, () => setTimeout(() => (pressed = false)));
}
document.addEventListener("live:refresh", refresh);
document.addEventListener("visibilitychange", listen);
window.addEventListener("pagehide", () => stream?.close());
window.addEventListener("pageshow", listen);
