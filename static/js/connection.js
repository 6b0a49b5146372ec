// Asking the server, and saying so when that fails.

import { _ } from "./messages.js";

const NOTICE_MS = 7000;
const LONGEST_CLICK_MS = 1000;
const QUEUE_MS = 1500;
export const ATTEMPT_MS = 8000;
export const RECONNECTING = _("Reconnecting…");

const notice = document.getElementById("notice");
// The first that has something to say is shown.
const troubles = { words: "", page: "", queue: "", busy: "" };
let addressShown = location.href;

/** A proxy, a filter or a Wi-Fi sign-in page answered in the server's place. */
class ForeignReply extends Error {
  constructor(status) {
    super(_("Something on the network answered in the server’s place, with status %(status)s. Try it again.", { status }));
  }
}

let press = Promise.resolve();

/** Await this before changing the page. A link that moves in the middle of a click loses it. */
export const clickFinished = () => press;

document.addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("a, button:not(.tile), summary, label")) return;
  press = new Promise((resolve) => {
    for (const end of ["click", "pointercancel"]) window.addEventListener(end, resolve, { once: true });
    setTimeout(resolve, LONGEST_CLICK_MS);
  });
});

/** A slow request may be waiting for its turn at some long work. */
async function fetchShowingPlace(url, request) {
  let timer = setInterval(async () => {
    const place = await ask("/queue", {}, QUEUE_MS).catch(() => null);
    if (timer) sayTrouble("queue", place?.ok ? place.content : "");
  }, QUEUE_MS);
  try {
    return await fetchOurs(url, request);
  } finally {
    timer = clearInterval(timer);
    sayTrouble("queue", "");
  }
}

async function fetchOurs(url, request) {
  const reply = await fetch(url, request);
  if (!reply.headers.has("Wordtrail")) throw new ForeignReply(reply.status);
  await clickFinished();
  return reply;
}

/** A whole reply of the server's, in good time, with its `content`. Anything else throws. */
export async function ask(url, request = {}, patienceMs = ATTEMPT_MS) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), patienceMs);
  try {
    const reply = await fetchOurs(url, { ...request, signal: patience.signal });
    return Object.assign(reply, { content: await reply.text() });
  } finally {
    clearTimeout(timer);
  }
}

const line = (text) => Object.assign(document.createElement("p"), { className: "notice", textContent: text });

export const say = (text) => notice.append(line(text));

let recovery;

/** Each slow verdict says this again, so it goes when they stop. */
export function sayBusy() {
  sayTrouble("busy", _("The server is busy, but your words still count."));
  clearTimeout(recovery);
  recovery = setTimeout(() => sayTrouble("busy", ""), NOTICE_MS);
}

/** It stays until the same `source` says nothing. A scene may have a place for it that covers no tile. */
export function sayTrouble(source, text) {
  troubles[source] = text;
  const places = document.querySelectorAll("[data-connection]");
  places.forEach((place, index) => {
    const shown = index === 0 ? Object.values(troubles).find(Boolean) ?? "" : "";
    if (place.textContent !== shown) place.replaceChildren(...(shown ? [line(shown)] : []));
  });
}

document.addEventListener("htmx:config:request", ({ detail }) => (detail.ctx.fetch = fetchShowingPlace));
document.addEventListener("htmx:after:request", () => sayTrouble("page", ""));
document.addEventListener("htmx:after:swap", () => {
  addressShown = location.href;
  sayTrouble("page", troubles.page);
});
document.addEventListener("htmx:error", ({ detail: { ctx, error } }) => {
  if (!ctx?.request || ctx.text !== undefined) return;
  // Back has changed the address, but could not change the screen.
  if (location.href.split("#")[0] !== addressShown.split("#")[0]) history.pushState(history.state, "", addressShown);
  if (ctx.sourceElement.matches("[hx-trigger*=every]")) sayTrouble("page", RECONNECTING);
  else say(error instanceof ForeignReply ? error.message : _("The server didn’t answer. If nothing changes, try it again."));
});

new MutationObserver((changes) => {
  for (const added of changes.flatMap((change) => [...change.addedNodes])) {
    if (added.previousSibling?.textContent === added.textContent) added.previousSibling.remove();
    setTimeout(() => added.remove(), NOTICE_MS);
  }
}).observe(notice, { childList: true });
