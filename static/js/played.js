// Measures how much of a video was watched.

// Returns the share of a video that has been played, from 0 to 1. What was skipped does not count.
export function playedShare({ played, duration }) {
  let seconds = 0;
  for (let at = 0; at < played.length; at++) seconds += played.end(at) - played.start(at);
  return Math.min(1, seconds / duration || 0);
}
