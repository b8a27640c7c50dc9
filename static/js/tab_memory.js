// A note from one page to the next in the same tab. Nothing depends on it, so full or blocked storage only loses it.
export function leaveNote(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {}
}

export function takeNote(name) {
  try {
    const value = JSON.parse(sessionStorage.getItem(name));
    sessionStorage.removeItem(name);
    return value;
  } catch {
    return null;
  }
}
