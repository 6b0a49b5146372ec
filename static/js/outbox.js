// Every word waits here, in the browser's storage, until the server has answered it.

import htmx from "../vendor/htmx.esm.min.js";
import { ask, RECONNECTING, say, sayBusy, sayTrouble } from "./connection.js";
import { _, ngettext } from "./messages.js";
import { withStorage } from "./storage.js";
import { askBySocket } from "./word-socket.js";

const PREFIX = "outbox ";
const RETRY_MS = 1000;
const SLOW_MS = 2000;
const MOST_STRIKES = 60;
const REASONS_TO_WAIT = { 429: _("Too many wrong words at once."), 503: _("Not saved yet: the server has a fault.") };

const notice = document.getElementById("notice");
const waiting = [];
let isSending = false;
let answered = 0;
let reason = "";

/** Resolves once the verdict is on the page. `typedAt` tells the server that a late word was typed in time. */
export function sendWord(form, typedAt) {
  // crypto.randomUUID needs HTTPS, which a classroom's network does not have.
  const id = crypto.getRandomValues(new Uint32Array(2)).join("x");
  const fields = { ...Object.fromEntries(new FormData(form)), guess_id: id, typed_at: typedAt };
  takeUpStored();
  // Each word has a key of its own, so that two tabs never write over each other.
  const entry = { key: PREFIX + id, url: form.getAttribute("action"), fields };
  withStorage(() => localStorage.setItem(entry.key, JSON.stringify(entry)));
  return new Promise((resolve) => enqueue({ ...entry, resolve }));
}

export const hasWaitingWords = () => waiting.some((entry) => entry.fields);

/** Fetches parts of the page in turn with the words, so that an older score never replaces a newer one. */
export function refresh(url) {
  if (!waiting.slice(1).some((entry) => entry.url === url)) enqueue({ url });
}

/** They are from before a reload, or from a tab that may have been closed. */
function takeUpStored() {
  const isNew = (key) => key.startsWith(PREFIX) && !waiting.some((entry) => entry.key === key);
  const stored = withStorage(() => Object.keys(localStorage).filter(isNew).map((key) => JSON.parse(localStorage[key])));
  stored?.sort((one, other) => one.fields.typed_at - other.fields.typed_at).forEach(enqueue);
}

function enqueue(entry) {
  waiting.push(entry);
  if (isSending) tell(reason);
  else sendAll();
}

async function sendAll() {
  isSending = true;
  while (waiting.length) {
    const slow = setTimeout(() => tell(_("Sending…")), SLOW_MS);
    const trouble = await attempt(waiting[0]);
    clearTimeout(slow);
    tell(trouble);
    if (trouble) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  isSending = false;
}

/** Returns why it must be tried again, or nothing. A request sent twice gets the same verdict. */
async function attempt(entry) {
  const post = entry.fields && { method: "POST", body: new URLSearchParams(entry.fields) };
  let reply;
  try {
    reply = await askBySocket(entry.url, entry.fields);
    reply ??= await ask(entry.url, { ...post, headers: { "HX-Request": "true" } });
  } catch {
    const isReachable = await ask("/healthz").catch(() => false);
    return isReachable ? passOver(entry) : RECONNECTING;
  }
  if (reply.headers.has("Retry-After")) return REASONS_TO_WAIT[reply.status] ?? RECONNECTING;
  sayTrouble("page", "");
  if (reply.headers.has("Wordtrail-Busy")) sayBusy();
  await htmx.swap({ text: reply.content, target: notice, swap: "none", sourceElement: notice });
  return settle(entry);
}

/** A filter may object to this word alone. That is all the likelier if others have got through since. */
function passOver(entry) {
  entry.answeredBefore ??= answered;
  entry.strikes = (entry.strikes ?? 0) + (answered > entry.answeredBefore ? 4 : 1);
  if (entry.strikes < MOST_STRIKES) {
    waiting.push(waiting.shift());
    return RECONNECTING;
  }
  if (entry.fields && document.querySelector(".projector")) say(_("The network will not let a word through, so it has not counted."));
  else if (entry.fields) say(_("The network will not let %(word)s through, so it has not counted.", { word: entry.fields.word.toLocaleUpperCase(document.getElementById("word")?.lang || "en") }));
  return settle(entry);
}

function settle(entry) {
  waiting.shift();
  if (!entry.fields) return;
  withStorage(() => localStorage.removeItem(entry.key));
  answered++;
  entry.resolve?.();
  document.dispatchEvent(new Event("word-answered"));
}

function tell(trouble = "") {
  reason = trouble;
  const count = waiting.filter((entry) => entry.fields).length;
  const held = ngettext("%(num)s word is waiting.", "%(num)s words are waiting.", count);
  sayTrouble("words", reason && count ? `${reason} ${held}` : "");
}

// A word that is on its way may earn more time, so the round must not be closed ahead of it.
document.addEventListener("htmx:before:request", (event) => {
  if (hasWaitingWords() && event.target.matches?.("[data-mode=refill] [data-asks-the-time]")) event.preventDefault();
});

// A screen that was drawn before a word counted may arrive after its verdict.
document.addEventListener("htmx:config:request", ({ detail }) => (detail.ctx.answered = answered));
document.addEventListener("htmx:after:swap", ({ detail }) => {
  if (detail.ctx.answered < answered) document.dispatchEvent(new Event("word-answered"));
});

window.addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(PREFIX) && newValue === null) document.dispatchEvent(new Event("word-answered-elsewhere"));
});

document.addEventListener("visibilitychange", takeUpStored);
window.addEventListener("online", takeUpStored);
takeUpStored();
