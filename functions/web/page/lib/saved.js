// What this browser remembers.

/** A value in `localStorage`, or null. Where that is full or forbidden, the value lasts until a reload. */
export function saved(name) {
  const key = `croupier.${name}`;
  let unsaved;
  return {
    get() {
      try {
        return unsaved === undefined ? JSON.parse(localStorage.getItem(key)) : unsaved;
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
  };
}
