// Asks before doing what cannot be undone, such as pressing a button with `data-confirm`.
// The browser's own confirm() would leave full screen, and a clicker could not answer it.

const dialog = document.getElementById("confirm");
const parts = dialog.querySelectorAll("h2, p, button");
const [, ...usualWording] = [...parts].map((part) => part.textContent);
let asking;
let onAnswer;

/** The button whose question is on the screen, if there is one. */
export const awaitedButton = () => (dialog.open ? asking : undefined);

/** `wording` is the question, its consequence, and the labels for no and yes. */
export function askAbout(element, wording, then) {
  asking = element;
  onAnswer = then;
  parts.forEach((part, index) => (part.textContent = wording[index]));
  if (!dialog.open) dialog.showModal();
}

export function answer(yes) {
  dialog.close();
  onAnswer(yes);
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
    askAbout(button, [button.dataset.confirm, ...usualWording], (yes) => yes && button.click());
  },
  { capture: true },
);

dialog.addEventListener("cancel", () => answer(false));

// The round may end by itself meanwhile.
document.addEventListener("htmx:after:swap", () => {
  if (dialog.open && !asking.isConnected) answer(false);
});
