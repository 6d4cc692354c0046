// The list of conversations: searching and filtering in place, and the keyboard.

const search = document.getElementById("search");
const scroller = document.querySelector(".inbox-scroll");

function select(address) {
  history.replaceState(null, "", address);
  scroller.scrollTop = 0;
  document.dispatchEvent(new Event("live:refresh"));
}

function applySearch() {
  const address = new URL(location);
  for (const name of ["page", "everything"]) address.searchParams.delete(name);
  for (const [name, value] of new FormData(search)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  select(address);
}

let typing;
search.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(applySearch, 200);
});
search.addEventListener("submit", (event) => {
  event.preventDefault();
  applySearch();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  select(link.href);
});

function openNeighbour(step) {
  const entries = [...document.querySelectorAll(".entry")];
  entries[Math.max(entries.findIndex((entry) => entry.ariaCurrent) + step, 0)]?.click();
}

const shortcuts = {
  j: () => openNeighbour(1),
  k: () => openNeighbour(-1),
  "/": () => search.elements.q.focus(),
};

document.addEventListener("keydown", (event) => {
  const inField = event.target.matches("input, textarea, select");
  if (inField && event.key === "Escape") event.target.blur();
  if (inField || event.ctrlKey || event.metaKey || event.altKey || !shortcuts[event.key]) return;
  event.preventDefault();
  shortcuts[event.key]();
});

// Each conversation is a page of its own, and the list should not jump from one to the next.
scroller.scrollTop = Number(sessionStorage.getItem("inbox-scroll"));
scroller.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
window.addEventListener("pagehide", () => {
  if (scroller.offsetParent) sessionStorage.setItem("inbox-scroll", scroller.scrollTop);
});
