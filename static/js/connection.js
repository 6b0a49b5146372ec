// Notices, and getting through a spell with no connection.

const NOTICE_MS = 7000;
const ATTEMPT_MS = 8000;
const RETRY_MS = 1000;
const RECONNECTING = "Reconnecting… Your words will be sent again.";
const REASONS_TO_RETRY = {
  200: "Your words will be sent when the round resumes.",
  429: "That is a lot of wrong words at once. The rest will be sent in a moment.",
  503: "Your word was not saved, because the server cannot store it just now. Trying again…",
};
const GATEWAY_ERRORS = [502, 503, 504];

const connection = document.getElementById("connection");
const notice = document.getElementById("notice");

const line = (text) => Object.assign(document.createElement("p"), { className: "notice", textContent: text });

export const say = (text) => notice.append(line(text));

export function sayConnection(text) {
  if (connection.textContent === text) return;
  connection.replaceChildren(...(text ? [line(text)] : []));
}

/** A fetch that tries until the server answers. Only for requests that are safe to repeat. */
async function persistentFetch(url, request) {
  for (;;) {
    let reason = RECONNECTING;
    try {
      const response = await fetch(url, { ...request, signal: AbortSignal.timeout(ATTEMPT_MS) });
      await response.clone().text(); // A reply can also be cut off half way.
      if (response.headers.has("Retry-After")) reason = REASONS_TO_RETRY[response.status] ?? RECONNECTING;
      else if (!GATEWAY_ERRORS.includes(response.status)) return response;
    } catch {
      // Told below.
    }
    sayConnection(reason);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Makes the request for a word safe to repeat, and has it repeated until it gets through. */
export function sendSurely(ctx) {
  // crypto.randomUUID needs HTTPS, which a classroom's network does not have.
  ctx.request.body.set("guess_id", crypto.getRandomValues(new Uint32Array(2)).join("x"));
  ctx.fetch = persistentFetch;
}

document.addEventListener("htmx:error", ({ detail }) => {
  if (!detail.ctx || detail.ctx.response) return;
  if (!connection.hasChildNodes()) sayConnection("The server can’t be reached. Check that it is running.");
  if (detail.ctx.request.method === "POST") say("That didn’t reach the server. Try it again.");
});
document.addEventListener("htmx:before:response", () => sayConnection(""));

new MutationObserver((changes) => {
  for (const added of changes.flatMap((change) => [...change.addedNodes])) {
    setTimeout(() => added.remove(), NOTICE_MS);
  }
}).observe(notice, { childList: true });
