// What the settings, the guide and the playground add to the console's own script.

const zoneMenu = document.querySelector(".guide select[name=timezone]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zoneMenu && [...zoneMenu.options].some((option) => option.value === zone)) zoneMenu.value = zone;

function fill(selector, text) {
  const field = document.querySelector(selector);
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.focus();
  return field;
}

document.addEventListener("click", ({ target }) => {
  const { fill: filled, generate, with: text } = target.closest("[data-with]")?.dataset ?? {};
  if (filled) fill(filled, text);
  if (generate) {
    const field = fill(generate, text + btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32)))));
    field.type = "text";
    field.select();
  }
});

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.tickAll) return;
  for (const box of document.getElementsByName(target.dataset.tickAll)) box.checked = target.checked;
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // The server takes a thousand fields at most, and an export may hold more chats than that.
  if (detail.formData.has("chats")) detail.formData.set("chats", detail.formData.getAll("chats").join(" "));
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && detail.elt.matches("[data-reset-when-sent]")) detail.elt.reset();
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  // The keyboard goes to the first mistake, or to the confirmation that has taken the form's place.
  if (target.id === "editor") target.querySelector(".note.danger, .invalid :is(input, select, textarea)")?.focus();
  else if (target.matches(".note[tabindex]") && document.activeElement === document.body) target.focus();
  else if (target.matches(".result")) target.scrollIntoView({ block: "nearest" });
});

let unsaved = false;

document.addEventListener("input", ({ target }) => {
  if (target.closest("#editor")) unsaved = true;
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.getAllResponseHeaders().includes("hx-redirect")) unsaved = false;
});

window.addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
