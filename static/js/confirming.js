// Asks before a button with `data-confirm` does what cannot be undone.
// The browser's own confirm() would leave full screen, and a clicker could not answer it.

const dialog = document.getElementById("confirm");
let asking;

/** The button whose question is on the screen, if there is one. */
export const awaitedButton = () => (dialog.open ? asking : undefined);

export function answer(yes) {
  dialog.close();
  if (yes) asking.click();
  asking = undefined;
}

document.addEventListener(
  "click",
  (event) => {
    const reply = event.target.closest("#confirm button");
    // A double click's second half is no answer.
    if (reply) return event.detail > 1 || answer(reply.value === "yes");
    const button = event.target.closest("[data-confirm]");
    if (!button || (button === asking && !event.isTrusted)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    asking = button;
    dialog.querySelector("h2").textContent = button.dataset.confirm;
    dialog.showModal();
  },
  { capture: true },
);

dialog.addEventListener("cancel", () => answer(false));

// The round may end by itself meanwhile.
document.addEventListener("htmx:after:swap", () => {
  if (dialog.open && !asking.isConnected) answer(false);
});
