// An open conversation: its scroll, its side panel, and the boxes that an operator writes in.

const conversation = document.getElementById("conversation");
const thread = document.getElementById("thread");
const panel = document.getElementById("panel");
const message = document.getElementById("text");

const choose = (name, value) => (document.querySelector(`[name=${name}][value=${value}]`).checked = true);

// Follow the conversation, unless the operator has scrolled up to read.
let following = true;
const distanceFromEnd = () => thread.scrollHeight - thread.scrollTop - thread.clientHeight;
const follow = () => following && (thread.scrollTop = thread.scrollHeight);
const resizes = new ResizeObserver(follow);
[thread, ...thread.children].forEach((element) => resizes.observe(element));
thread.addEventListener("scroll", () => (following = distanceFromEnd() < 40));
document.addEventListener("live:after", ({ detail }) => {
  // The keyboard would otherwise start again from the top of the page, as after approving a draft.
  if (detail.lostFocus) thread.focus({ preventScroll: true });
  follow();
  markShownTrace();
});

let distanceBeforeOlder;
thread.addEventListener("htmx:beforeSwap", () => (distanceBeforeOlder = distanceFromEnd()));
thread.addEventListener("htmx:afterSwap", () => (thread.scrollTop += distanceFromEnd() - distanceBeforeOlder));

// The card's fields save themselves, so one that was refused must not look saved once the toast has gone.
panel.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.elt.matches("form[id^=card-]")) return;
  for (const field of detail.elt.elements) {
    field.ariaInvalid = detail.successful ? null : "true";
    if (!detail.successful && field.type === "checkbox") field.checked = field.defaultChecked;
  }
});

let panelOpener = null;

function showPanel(tab, opener) {
  panel.classList.toggle("open", Boolean(tab));
  if (tab) {
    choose("panel", tab);
    sessionStorage.setItem("panel", tab);
    panelOpener = opener.id;
    panel.querySelector(".panel-toggle").focus();
  } else document.getElementById(panelOpener)?.focus();
}

function markShownTrace() {
  const shown = document.getElementById("job").dataset.shown;
  for (const link of thread.querySelectorAll("[data-job]")) link.classList.toggle("shown", link.dataset.job === shown);
}

// With no job in the address, the panel follows the latest one.
function showTrace(job) {
  const address = new URL(location);
  if (job) address.searchParams.set("job", job);
  else address.searchParams.delete("job");
  history.replaceState(null, "", address);
  document.dispatchEvent(new Event("live:refresh"));
}

function settleOutdatedDraft(button) {
  const draft = button.closest("li");
  if (button.dataset.outdatedDraft === "reuse") {
    const texts = [message, ...draft.querySelectorAll("textarea")].map((box) => box.value);
    message.value = texts.filter(Boolean).join("\n");
    remember(message);
    choose("composer", "write");
    message.focus();
  }
  draft.remove();
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-job], [data-panel], [data-outdated-draft]");
  if (!control) return;
  event.preventDefault();
  if ("job" in control.dataset) showTrace(control.dataset.job);
  if ("panel" in control.dataset) showPanel(control.dataset.panel, control);
  if ("outdatedDraft" in control.dataset) settleOutdatedDraft(control);
});

// What is typed outlives a reload, or a look at another conversation, for as long as the tab is open.
const keyOf = (box) => `${conversation.dataset.key}:${box.id}`;

function remember(box) {
  if (box.value) sessionStorage.setItem(keyOf(box), box.value);
  else sessionStorage.removeItem(keyOf(box));
}

for (const box of conversation.querySelectorAll(".composer textarea")) {
  let sent;
  box.value ||= sessionStorage.getItem(keyOf(box)) ?? "";
  box.addEventListener("input", () => remember(box));
  box.form.addEventListener("htmx:beforeRequest", () => (sent = box.value));
  box.form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) return;
    // The operator may have begun the next message already.
    if (box.value.startsWith(sent)) box.value = box.value.slice(sent.length).trimStart();
    remember(box);
    // A forced intent is for one request.
    if (box.form.elements.intent) box.form.elements.intent.value = "";
    following = true;
    showTrace("");
  });
}

document.addEventListener("keydown", (event) => {
  const inField = event.target.matches("input, textarea, select");
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.matches("textarea")) {
    event.target.form.querySelector(".button.primary")?.click();
  } else if (event.key === "Escape" && panel.classList.contains("open")) {
    showPanel("");
  } else if (event.key === "r" && !inField && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    choose("composer", "write");
    (thread.querySelector(".draft textarea") ?? message).focus();
  }
});

panel.addEventListener(
  "change",
  ({ target }) => target.name === "panel" && sessionStorage.setItem("panel", target.value),
);
choose("panel", sessionStorage.getItem("panel") ?? "trace");
document.getElementById("zones").append(...Intl.supportedValuesOf("timeZone").map((zone) => new Option(zone)));
follow();
