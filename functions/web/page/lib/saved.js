// What this browser remembers.

/** A value in the browser's storage, or null. Where that is full or forbidden, the value lasts until a reload. */
export function saved(name, storage = "localStorage") {
  const key = `croupier.${name}`;
  let unsaved;
  return {
    get() {
      try {
        return unsaved === undefined ? JSON.parse(window[storage].getItem(key)) : unsaved;
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        if (value === null) window[storage].removeItem(key);
        else window[storage].setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
  };
}
