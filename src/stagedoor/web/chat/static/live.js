// Keeps a list in step with the server. `live.py` describes the events.

const SILENCE_MS = 20_000;

export function follow(url, { onScene, onConnection = () => {} }) {
  let source, timer;

  function connect() {
    source?.close();
    clearTimeout(timer);
    // Browsers allow six connections to a site, so a hidden tab gives its own up.
    if (document.hidden) return;
    source = new EventSource(url());
    source.onmessage = (event) => {
      heard();
      onScene(JSON.parse(event.data));
    };
    source.addEventListener("alive", heard);
    source.onerror = () => {
      onConnection(false);
      // The browser tries again by itself, except after an error status, such as a proxy's during a restart.
      if (source.readyState === EventSource.CLOSED) reconnectIn(3_000);
    };
  }

  function heard() {
    onConnection(true);
    // A phone that changes network leaves a dead connection that reports no error.
    reconnectIn(SILENCE_MS);
  }

  function reconnectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  connect();
  return connect;
}

// An element is replaced only when its `data-state` changes, so that a voice note plays on through a reconnection.
export function reconcile(list, { ids, html }) {
  const present = new Map([...list.children].map((element) => [element.dataset.id, element]));
  const wanted = new Set(ids);
  for (const [id, element] of present) if (!wanted.has(id)) element.remove();
  let previous = null;
  for (const id of ids) {
    let element = present.get(id);
    const fresh = Object.hasOwn(html, id) ? parse(html[id]) : element;
    if (!element) previous ? previous.after(fresh) : list.prepend(fresh);
    else if (fresh.dataset.state !== element.dataset.state) element.replaceWith(fresh);
    previous = fresh.isConnected ? fresh : element;
  }
}

// Stays at the end as content arrives and photos load, unless the reader has scrolled up.
export function keepAtEnd(scroller) {
  let atEnd = true;
  let top = 0;
  const toEnd = () => {
    atEnd = true;
    scroller.scrollTop = scroller.scrollHeight;
    top = scroller.scrollTop;
  };
  scroller.addEventListener("scroll", () => {
    const gap = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
    atEnd = gap < 40 || (atEnd && scroller.scrollTop >= top);
    top = scroller.scrollTop;
  });
  const observer = new ResizeObserver(() => atEnd && toEnd());
  for (const element of [scroller, ...scroller.children]) observer.observe(element);
  return toEnd;
}

// In the reader's own time zone.
export function showTimes() {
  for (const time of document.querySelectorAll("time:empty")) {
    const moment = new Date(time.dateTime);
    const day = moment.toDateString() === new Date().toDateString() ? {} : { day: "numeric", month: "short" };
    time.textContent = moment.toLocaleString(document.documentElement.lang, { ...day, hour: "numeric", minute: "2-digit" });
  }
}

// The server's templates have escaped every text in it.
function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}
