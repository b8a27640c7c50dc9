// The server's time, by which answers are ordered. Each sheet from the server sets it, and two clocks carry it on:
// the page's timer, which may stop while the device sleeps, and the device's clock, which may jump.
let timerOffset = 0;
let deviceOffset = 0;

// Sets both clocks from the server's time, an ISO string.
export function setClock(serverTime) {
  timerOffset = Date.parse(serverTime) - performance.now();
  deviceOffset = Date.parse(serverTime) - Date.now();
}

// Returns the server's time in milliseconds. It goes by the timer, so it is never ahead.
export function serverNow() {
  return Math.floor(timerOffset + performance.now());
}

// Returns the reading to keep with an answer, from which `asSent` makes the API's `device_clock`.
export function readDeviceClock() {
  return { at: Date.now(), offset: deviceOffset };
}

// Turns a reading into the times at which its answer was given and is being sent, both by the device's clock.
export function asSent({ at, offset }) {
  return { given_at: new Date(at + offset).toISOString(), sent_at: new Date(Date.now() + offset).toISOString() };
}
