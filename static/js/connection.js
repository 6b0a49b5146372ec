// Notices, and getting through a spell with no connection.

const NOTICE_MS = 7000;
const ATTEMPT_MS = 8000;
const RETRY_MS = 1000;
const GATEWAY_ERRORS = [502, 504];

const connection = document.getElementById("connection");
const notice = document.getElementById("notice");

function say(slot, text) {
  if (slot.textContent === text) return;
  const line = Object.assign(document.createElement("p"), { className: "notice", textContent: text });
  slot.replaceChildren(line);
}

/** A fetch that tries until the server answers. Only for requests that are safe to repeat. */
export async function persistentFetch(url, request) {
  for (;;) {
    try {
      const response = await fetch(url, { ...request, signal: AbortSignal.timeout(ATTEMPT_MS) });
      await response.clone().text(); // A reply can also be cut off half way.
      if (!GATEWAY_ERRORS.includes(response.status)) return response;
    } catch {
      // Told below.
    }
    say(connection, "Reconnecting… Your words will be sent again.");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

document.addEventListener("htmx:error", ({ detail }) => {
  if (detail.ctx && !detail.ctx.response && !connection.hasChildNodes()) {
    say(connection, "The server can’t be reached. Check that it is running.");
  }
});
document.addEventListener("htmx:before:response", () => connection.replaceChildren());

let noticeTimer;
new MutationObserver(() => {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}).observe(notice, { childList: true });
