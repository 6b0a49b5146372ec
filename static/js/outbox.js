// Every word waits here, in the browser's storage, until the server has answered it.

import htmx from "../vendor/htmx.esm.min.js";
import { ask, ForeignReply, RECONNECTING, say, sayTrouble } from "./connection.js";
import { withStorage } from "./storage.js";

const PREFIX = "outbox ";
const RETRY_MS = 1000;
const SLOW_MS = 2000;
const MOST_REFUSALS = 15;
const REASONS_TO_WAIT = { 429: "Too many wrong words at once.", 503: "Not saved yet: the server has a fault." };

const notice = document.getElementById("notice");
const waiting = withStorage(stored) ?? [];
let isSending = false;
let answered = 0;
let reason = "";

/** Resolves once the verdict is on the page. `played` tells the server that a late word was typed in time. */
export function sendWord(form, played) {
  // crypto.randomUUID needs HTTPS, which a classroom's network does not have.
  const id = crypto.getRandomValues(new Uint32Array(2)).join("x");
  const fields = { ...Object.fromEntries(new FormData(form)), guess_id: id, played };
  // Each word has a key of its own, so that two tabs never write over each other.
  const entry = { key: PREFIX + id, url: form.getAttribute("action"), fields };
  withStorage(() => localStorage.setItem(entry.key, JSON.stringify(entry)));
  return new Promise((resolve) => enqueue({ ...entry, resolve }));
}

/** Fetches parts of the page in turn with the words, so that an older score never replaces a newer one. */
export function refresh(url) {
  if (!waiting.slice(1).some((entry) => entry.url === url)) enqueue({ url });
}

function stored() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => JSON.parse(localStorage[key])).sort((one, other) => one.fields.played - other.fields.played);
}

function enqueue(entry) {
  waiting.push(entry);
  if (isSending) tell(reason);
  else sendAll();
}

async function sendAll() {
  isSending = true;
  while (waiting.length) {
    const slow = setTimeout(() => tell("Sending…"), SLOW_MS);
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
    reply = await ask(entry.url, { ...post, headers: { "HX-Request": "true" } });
  } catch (error) {
    if (!(error instanceof ForeignReply)) return RECONNECTING;
    if (await isFiltered(entry, error.status)) return settle(entry);
    waiting.push(waiting.shift()); // A filter may object to this word alone.
    return RECONNECTING;
  }
  if (reply.headers.has("Retry-After")) return REASONS_TO_WAIT[reply.status] ?? RECONNECTING;
  sayTrouble("page", "");
  await htmx.swap({ text: reply.content, target: notice, swap: "none", sourceElement: notice });
  return settle(entry);
}

/** True of a word that is refused again and again, while other requests get through. */
async function isFiltered(entry, status) {
  entry.refusals = status >= 400 && status < 500 ? (entry.refusals ?? 0) + 1 : 0;
  if (entry.refusals < MOST_REFUSALS || !(await ask("/healthz").catch(() => false))) return false;
  if (entry.fields) say("The network’s filter will not let one of your words through, so it cannot count.");
  return true;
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
  sayTrouble("words", reason && count ? `${reason} ${count} ${count === 1 ? "word is" : "words are"} waiting.` : "");
}

// A screen that was drawn before a word counted may arrive after its verdict.
document.addEventListener("htmx:config:request", ({ detail }) => (detail.ctx.answered = answered));
document.addEventListener("htmx:after:swap", ({ detail }) => {
  if (detail.ctx.answered < answered) document.dispatchEvent(new Event("word-answered"));
});

window.addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(PREFIX) && newValue === null) document.dispatchEvent(new Event("word-answered-elsewhere"));
});

sendAll();
