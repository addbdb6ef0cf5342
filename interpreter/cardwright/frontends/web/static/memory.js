// What a browser remembers. Its key holds its seats, so a reload or a second tab finds them again.

/** For a browser that stores nothing. @type {Map<string, string>} */
const forThisPage = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`cardwright ${name}`) ?? forThisPage.get(name) ?? "";
  } catch {
    return forThisPage.get(name) ?? "";
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`cardwright ${name}`, value);
  } catch {
    forThisPage.set(name, value);
  }
}

export function credentials() {
  if (!recall("key")) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    remember("key", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return { key: recall("key"), host: recall("host") };
}
