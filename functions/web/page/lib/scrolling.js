// Where the page is scrolled to after its address changes. The browser can't tell, as a view's content comes later.

const places = new Map(); // By entry of the history.
let entry;
let listTop = 0;

/** Names this entry of the history. It is the same after a reload or Back, and new when a link is followed. */
export function historyEntry() {
  if (!history.state?.entry) history.replaceState({ entry: Math.random() }, "");
  return history.state.entry;
}

export function watchScrolling() {
  history.scrollRestoration = "manual";
  entry = historyEntry();
  addEventListener("click", ({ target }) => {
    const list = target.closest(".pager a")?.closest(".panel");
    listTop = list ? Math.min(scrollY, scrollY + list.getBoundingClientRect().top) : 0;
  });
}

/** Back returns to where the reader was, and "Next page" to the top of its list. */
export function scrollForNewAddress(content, signal, leftAt) {
  places.set(entry, leftAt);
  entry = historyEntry();
  const top = places.get(entry) ?? listTop;
  listTop = 0;
  scrollTo(0, top);
  if (!top) return;
  const growing = new ResizeObserver(() => {
    scrollTo(0, top);
    if (!content.querySelector(".loading")) stop();
  });
  growing.observe(content);
  const stop = () => growing.disconnect();
  signal.addEventListener("abort", stop);
  for (const input of ["wheel", "pointerdown", "keydown"]) addEventListener(input, stop, { signal, passive: true });
}
