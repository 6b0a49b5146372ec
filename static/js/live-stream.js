// Keeps the scene inside it up to date, from a stream of server-rendered fragments.
// Whenever the stream is not delivering, as behind a proxy that holds it back, it asks for the scene instead.
// htmx's own SSE extension does not retry a failed first connection, or notice a dead one.

import htmx from "../vendor/htmx.esm.min.js";
import { ask, clickFinished, RECONNECTING, sayTrouble } from "./connection.js";
import { closeWordSocket, openWordSocket } from "./word-socket.js";

const POLL_MS = 1500;
// Two probes that come closer than this were saved up by a proxy, as every scene would be.
const LEAST_PROBE_GAP_MS = 30;
const FIRST_RETRY_MS = 1000;
// The server sends a heartbeat at least every twelve seconds.
const SILENCE_MS = 25000;

class LiveStream extends HTMLElement {
  #source;
  #isLive = false;
  #isPolling = false;
  #retryMs = FIRST_RETRY_MS;
  #reopening;
  #polls;
  #listening;

  connectedCallback() {
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal };
    // A browser allows six connections to a server, so a hidden tab gives its own up.
    document.addEventListener("visibilitychange", () => this.#open(), options);
    window.addEventListener("online", () => this.#open(), options);
    window.addEventListener("offline", () => this.#lost(), options);
    for (const news of ["check-clock", "htmx:after:request"]) document.addEventListener(news, () => this.#poll(), options);
    this.#polls = setInterval(() => this.#poll(), POLL_MS);
    this.#open();
  }

  disconnectedCallback() {
    this.#listening.abort();
    clearInterval(this.#polls);
    this.#close();
    sayTrouble("page", "");
  }

  #open() {
    this.#close();
    if (document.hidden) return;
    this.#source = new EventSource(`${this.dataset.url}?probe=true`);
    this.#source.addEventListener("error", () => this.#lost());
    this.#source.addEventListener("heartbeat", () => this.#reopenIn(SILENCE_MS));
    let probedAt;
    this.#source.addEventListener("probe", () => {
      if (performance.now() - probedAt < LEAST_PROBE_GAP_MS) this.#lost();
      probedAt = performance.now();
    });
    this.#source.addEventListener("message", (event) => {
      this.#isLive = true;
      this.#retryMs = FIRST_RETRY_MS;
      this.#reopenIn(SILENCE_MS);
      this.#show(event.data);
      // It comes and goes with the stream, whose heartbeats show that the network is there.
      if (this.dataset.guesses) openWordSocket(this.dataset.guesses);
    });
    this.#reopenIn(SILENCE_MS);
  }

  #close() {
    this.#source?.close();
    closeWordSocket();
    this.#isLive = false;
    clearTimeout(this.#reopening);
  }

  #lost() {
    this.#close();
    // Spread out, so that a whole class does not knock at once.
    this.#reopenIn(this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(2 * this.#retryMs, SILENCE_MS);
  }

  #reopenIn(wait) {
    clearTimeout(this.#reopening);
    this.#reopening = setTimeout(() => this.#open(), wait);
  }

  async #poll() {
    if (this.#isLive || this.#isPolling || document.hidden) return;
    this.#isPolling = true;
    const reply = await ask(`${this.dataset.url}?once=true`).catch(() => undefined);
    this.#isPolling = false;
    // A request under way, such as the one that deleted the class, has a better answer coming.
    if (this.#isLive || !this.isConnected || (!reply?.ok && document.querySelector(".htmx-request"))) return;
    // If the class is gone, or is no longer this browser's, the page itself will say so.
    if (reply?.redirected || [403, 404].includes(reply?.status)) location.reload();
    else if (reply?.ok) this.#show(reply.content);
    else sayTrouble("page", RECONNECTING);
  }

  /** The same scene is morphed, which keeps focus and typing. A new one starts clean. */
  async #show(text) {
    await clickFinished();
    if (!this.isConnected) return;
    sayTrouble("page", "");
    const target = this.firstElementChild;
    const isSame = text.match(/data-scene="(.*?)"/)[1] === target.dataset.scene;
    htmx.swap({ text, target, swap: isSame ? "outerMorph" : "outerHTML", sourceElement: this });
  }
}

customElements.define("live-stream", LiveStream);
