// A note from one page to the next in the same tab. Nothing depends on it, so full or blocked storage only loses it.

// Keeps a value under this name for the next page.
export function leaveNote(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // The note is lost.
  }
}

// Returns the value left under this name and forgets it, or returns null.
export function takeNote(name) {
  try {
    const value = JSON.parse(sessionStorage.getItem(name));
    sessionStorage.removeItem(name);
    return value;
  } catch {
    return null;
  }
}
