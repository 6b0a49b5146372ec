// A pupil's words go by a WebSocket while there is one, which saves the server a third of its work.
// Nothing depends on it: a word that it does not answer is posted.

import { ATTEMPT_MS, clickFinished } from "./connection.js";

let socket;
let isRefused = false;

/** A network that has refused one is not asked again until `closeWordSocket`. */
export function openWordSocket(url) {
  if (socket || isRefused) return;
  isRefused = true;
  // Behind a proxy, the server may not know its own host.
  const opening = (socket = new WebSocket(location.origin.replace("http", "ws") + new URL(url).pathname));
  opening.addEventListener("open", () => (isRefused = false));
  opening.addEventListener("close", () => socket === opening && (socket = undefined));
}

export function closeWordSocket() {
  socket?.close();
  socket?.dispatchEvent(new Event("close")); // On a dead network, the real event takes a minute.
  isRefused = false;
}

/** A filter may let a socket open, and then swallow all that it carries. */
function giveUp() {
  closeWordSocket();
  isRefused = true;
}

/** The reply that posting the word to `url` would get, or nothing. */
export async function askBySocket(url, fields) {
  const round = url.match(/^\/round\/(\w+)\/guesses$/)?.[1];
  if (!round || socket?.readyState !== WebSocket.OPEN) return;
  const { word, guess_id, typed_at } = fields;
  const patience = setTimeout(giveUp, ATTEMPT_MS);
  const { data } = await new Promise((resolve) => {
    socket.onmessage = socket.onclose = resolve;
    socket.send(JSON.stringify({ round, word, guess_id, typed_at: String(typed_at) }));
  });
  clearTimeout(patience);
  if (!data) return;
  await clickFinished();
  const [content, headers] = JSON.parse(data);
  return { content, headers: new Headers(headers) };
}
