/** A browser's storage may be full, or forbidden in a frame. The game then goes on without it. */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
