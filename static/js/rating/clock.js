// The server's time, by which answers are ordered. A device's own may be hours off, and may jump.
// The page's timer never runs ahead. It may stop while the device sleeps, so each sheet from the server sets it again.
let offset = 0;

export function setClock(serverTime) {
  offset = Date.parse(serverTime) - performance.now();
}

export function serverNow() {
  return Math.floor(offset + performance.now());
}
