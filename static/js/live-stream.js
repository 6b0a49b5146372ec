// Keeps the scene inside it up to date, from a stream of server-rendered fragments.
// htmx's own SSE extension does not retry a failed first connection, or notice a dead one.

import htmx from "../vendor/htmx.esm.min.js";
import { sayConnection } from "./connection.js";

const RETRY_MS = 1000;
// The server sends a heartbeat at least every twelve seconds.
const SILENCE_MS = 25000;

class LiveStream extends HTMLElement {
  #source;
  #timer;
  #listening;

  connectedCallback() {
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal };
    // A browser allows six connections to a server, so a hidden tab gives its own up.
    document.addEventListener("visibilitychange", () => this.#open(), options);
    window.addEventListener("online", () => this.#open(), options);
    window.addEventListener("offline", () => this.#lost(), options);
    this.#open();
  }

  disconnectedCallback() {
    this.#listening.abort();
    this.#close();
    sayConnection("");
  }

  #open() {
    this.#close();
    if (document.hidden) return;
    this.#source = new EventSource(this.dataset.url);
    this.#source.addEventListener("error", () => this.#failed());
    this.#source.addEventListener("heartbeat", () => this.#expectMore());
    this.#source.addEventListener("message", (event) => this.#show(event.data));
    this.#expectMore();
  }

  #close() {
    this.#source?.close();
    clearTimeout(this.#timer);
  }

  #expectMore() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), SILENCE_MS);
  }

  /** An EventSource hides why it was refused. If the class is gone, the page itself will say so. */
  async #failed() {
    const wasRefused = this.#source.readyState === EventSource.CLOSED;
    this.#lost();
    if (!wasRefused) return;
    const reply = await fetch(this.dataset.url, { method: "HEAD" }).catch(() => undefined);
    if (reply?.status === 404 && this.isConnected) location.reload();
  }

  #lost() {
    this.#close();
    sayConnection("Reconnecting…");
    // Spread out, so that a whole class does not knock at once.
    this.#timer = setTimeout(() => this.#open(), RETRY_MS * (0.5 + Math.random()));
  }

  /** The same scene is morphed, which keeps focus and typing. A new one starts clean. */
  #show(text) {
    this.#expectMore();
    sayConnection("");
    const target = this.firstElementChild;
    const isSame = text.match(/data-scene="(.*?)"/)[1] === target.dataset.scene;
    htmx.swap({ text, target, swap: isSame ? "outerMorph" : "outerHTML", sourceElement: this });
  }
}

customElements.define("live-stream", LiveStream);
