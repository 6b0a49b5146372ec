// What Safari 15 lacks. Everything here stands aside in a browser that has the real thing.

if (![].at) {
  Object.defineProperty(Array.prototype, "at", {
    value(index) {
      return this[index < 0 ? this.length + index : index];
    },
  });
}

if (!window.HTMLDialogElement) {
  Object.defineProperties(HTMLElement.prototype, {
    open: {
      get() {
        return this.hasAttribute("open");
      },
    },
    showModal: {
      value() {
        this.setAttribute("role", "dialog");
        this.setAttribute("open", "");
        this.querySelector("input, button").focus();
      },
    },
    close: {
      value() {
        this.removeAttribute("open");
        this.dispatchEvent(new Event("close"));
      },
    },
  });
  document.documentElement.classList.add("no-dialogs");
}

// Before 15.4, Safari does not say which button sent a form. Enter, too, clicks one.
let clicked;
document.addEventListener("click", (event) => (clicked = event.target.closest("button")), { capture: true });
document.addEventListener(
  "submit",
  (event) => {
    if (!event.submitter && clicked?.form === event.target) Object.defineProperty(event, "submitter", { value: clicked });
  },
  { capture: true },
);

// A board is sized by its frame, in container units.
if (!CSS.supports("width", "1cqw")) {
  const frames = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      target.style.setProperty("--frame-width", `${contentRect.width}px`);
      target.style.setProperty("--frame-height", `${contentRect.height}px`);
    }
  });
  // Afresh each time, because an update of the scene wipes the sizes.
  const watchFrames = () => {
    frames.disconnect();
    for (const frame of document.querySelectorAll(".board-frame")) frames.observe(frame);
  };
  document.addEventListener("htmx:after:swap", watchFrames);
  watchFrames();
}

export const isFullScreen = () => Boolean(document.fullscreenElement ?? document.webkitFullscreenElement);

/** An iPad has it under a prefix, and an iPhone not at all. */
export function toggleFullScreen(element) {
  if (isFullScreen()) (document.exitFullscreen ?? document.webkitExitFullscreen).call(document);
  else (element.requestFullscreen ?? element.webkitRequestFullscreen)?.call(element);
}

if (!(document.fullscreenEnabled || document.webkitFullscreenEnabled)) document.documentElement.classList.add("no-full-screen");
