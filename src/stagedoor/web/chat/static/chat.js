import { follow, keepAtEnd, reconcile, showTimes } from "./live.js";
import { offerRecording } from "./recorder.js";

const $ = (id) => document.getElementById(id);
const page = $("chat").dataset;
const language = document.documentElement.lang;
const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const toEnd = keepAtEnd($("scroller"));

let limit = Number(page.page);
let offlineTimer = null;
let lastFailed = null;
let queue = Promise.resolve();

const reconnect = follow(() => `${page.path}/events?lang=${language}&limit=${limit}`, {
  onScene(scene) {
    reconcile($("messages"), scene);
    for (const element of [...$("sending").children]) if (scene.ids.includes(element.dataset.id)) element.remove();
    showTimes();
    $("typing").hidden = !scene.typing;
    $("earlier").hidden = !scene.has_earlier || limit >= Number(page.most);
    $("spent").textContent = scene.spent;
    $("cap").textContent = scene.cap;
    page.standing = scene.standing;
  },
  onConnection(connected) {
    if (connected) {
      clearTimeout(offlineTimer);
      offlineTimer = null;
      $("offline").hidden = true;
    } else {
      offlineTimer ??= setTimeout(() => ($("offline").hidden = false), 2_500);
    }
  },
});

function tell(place, problem) {
  place.textContent = problem ?? "";
  place.hidden = !problem;
}

// Resolves to what went wrong, in the fan's language, or to null.
async function call(method, route, body, query = {}) {
  const isAudio = body instanceof Blob;
  try {
    const response = await fetch(`${page.path}/${route}?${new URLSearchParams({ lang: language, ...query })}`, {
      method,
      headers: { "Accept-Language": language, "Content-Type": isAudio ? body.type : "application/json" },
      body: isAudio ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(isAudio ? 180_000 : 30_000),
    });
    if (response.ok) return null;
    const { error } = await response.json();
    return error.fields[0]?.message ?? error.message;
  } catch {
    return page.unreachable;
  }
}

function newId() {
  return `web_${[...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("")}`;
}

// Shows the message at once, until the server's own copy arrives. Resolves to whether it was taken.
async function deliver(id, text, request) {
  const bubble = $("unconfirmed").content.firstElementChild.cloneNode(true);
  bubble.dataset.id = id;
  if (text) bubble.querySelector(".text").textContent = text;
  $("sending").append(bubble);
  tell($("problem"), null);
  toEnd();
  // One at a time, so that messages arrive in the order they were written.
  const problem = await (queue = queue.then(request));
  const arrived = $("messages").querySelector(`[data-id="${id}"]`);
  // `/forget` is taken and never stored, so no copy may come.
  setTimeout(() => bubble.remove(), problem || arrived ? 0 : 3_000);
  if (problem && !arrived) tell($("problem"), problem);
  return Boolean(!problem || arrived);
}

async function say(text) {
  // The same id again, in case the first try was stored and only its answer was lost.
  const id = lastFailed?.text === text ? lastFailed.id : newId();
  lastFailed = null;
  if (await deliver(id, text, () => call("POST", "messages", { id, text, timezone }))) return;
  lastFailed = { id, text };
  write([text, $("text").value].filter(Boolean).join("\n"));
}

function write(text) {
  $("text").value = text;
  fit();
}

function fit() {
  $("text").style.height = "auto";
  $("text").style.height = `${$("text").scrollHeight}px`;
}

$("text").oninput = fit;
$("text").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  $("composer").requestSubmit();
};
$("composer").onsubmit = (event) => {
  event.preventDefault();
  const text = $("text").value.trim().toWellFormed?.() ?? $("text").value.trim();
  write("");
  $("text").focus();
  if (text) say(text);
};
$("earlier").onclick = () => {
  limit = Math.min(limit + Number(page.page), Number(page.most));
  reconnect();
};
$("lowering").onsubmit = async (event) => {
  event.preventDefault();
  const problem = await call("PUT", "cap", { amount: $("amount").valueAsNumber });
  tell($("lowering").querySelector(".problem"), problem);
  if (!problem) $("lowering").reset();
};
$("erasure").onsubmit = async (event) => {
  event.preventDefault();
  const problem = await call("DELETE", "conversation");
  tell($("erasure").querySelector(".problem"), problem);
  if (!problem) $("erasing").close();
};

document.addEventListener("click", ({ target, clientX, clientY }) => {
  const button = target.closest("[data-opens], [data-says]");
  if (button) {
    button.closest("dialog")?.close();
    button.dataset.opens ? $(button.dataset.opens).showModal() : say(button.dataset.says);
  } else if (target instanceof HTMLDialogElement) {
    const { top, right, bottom, left } = target.getBoundingClientRect();
    if (clientY < top || clientY > bottom || clientX < left || clientX > right) target.close();
  }
});

offerRecording({
  newId,
  send: (id, audio) => deliver(id, null, () => call("POST", "voice", audio, { id, timezone })),
  onRefused: () => tell($("problem"), page.noMicrophone),
});
showTimes();
