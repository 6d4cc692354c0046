// What every page needs: the CSRF token, toasts, and a few behaviours that markup asks for.

const toasts = document.getElementById("toasts");

function toast(text, failed = false) {
  [...toasts.children].find((shown) => shown.textContent === text)?.remove();
  const element = document.createElement("div");
  element.className = failed ? "toast danger" : "toast";
  element.textContent = text;
  element.addEventListener("click", () => element.remove());
  toasts.append(element);
  setTimeout(() => element.remove(), failed ? 9000 : 3500);
}

const answeredWith = (xhr, type) => (xhr.getResponseHeader("Content-Type") ?? "").startsWith(type);

function causeOfFailure(xhr) {
  if (answeredWith(xhr, "application/json")) return JSON.parse(xhr.responseText).error?.message;
  return answeredWith(xhr, "text/plain") && xhr.status !== 500 ? xhr.responseText : null;
}

const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
document.cookie = `stagedoor_zone=${zone}; path=/console; max-age=31536000; samesite=lax`;

if (toasts.dataset.waiting) toast(toasts.dataset.waiting);

document.addEventListener("toast", ({ detail }) => toast(detail.text, detail.failed));

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRF-Token"] = document.querySelector("meta[name=csrf-token]").content;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // A form that comes back with its mistakes marked takes the place of the one that was sent.
  if (detail.xhr.status === 422 && answeredWith(detail.xhr, "text/html")) {
    detail.shouldSwap = true;
    detail.isError = false;
  }
});

document.addEventListener("htmx:responseError", ({ detail }) => {
  toast(causeOfFailure(detail.xhr) ?? toasts.dataset.failed, true);
});

document.addEventListener("htmx:sendError", () => toast(toasts.dataset.unreachable, true));

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit-on-change]")) target.form.requestSubmit();
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.querySelector(button.dataset.copy);
  field.select?.();
  // Over plain HTTP there is no clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value ?? field.textContent);
  else if (!document.execCommand("copy")) return;
  toast(toasts.dataset.copied);
});
