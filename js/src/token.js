/** Random names: a browser's, which it keeps, and a view's. */

/** Names this browser's saves on the server. */
export function browserToken() {
  const fresh = randomHex(16);
  try {
    const kept = localStorage.getItem("longsuit-token") ?? "";
    if (/^[0-9a-f]{32}$/.test(kept)) return kept;
    localStorage.setItem("longsuit-token", fresh);
  } catch {
    // Storage is blocked: the game is still playable, for as long as the page lives.
  }
  return fresh;
}

/** @param {number} bytes */
export function randomHex(bytes) {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
