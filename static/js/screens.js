// What a page load would do for a new screen, and what a phone's keyboard does to one.

const CRAMPED_HEIGHT = 520;
const main = document.getElementById("screen");
let current = main.lastElementChild;

/** Focusing a text box on a phone would raise the keyboard over a board meant for fingers. */
function firstFocus() {
  const control = current.querySelector("[data-first-focus]");
  return matchMedia("(pointer: coarse)").matches && control?.matches("input") ? null : control;
}

/** Safari keeps the page's full height behind the keyboard, so measure what is really visible. */
function fitAboveKeyboard() {
  const { height, offsetTop, scale } = window.visualViewport;
  if (!current.matches(".play") || scale > 1.01) return;
  current.style.setProperty("--visible-height", `${height}px`);
  current.style.setProperty("--visible-top", `${offsetTop}px`);
  current.classList.toggle("is-cramped", height < CRAMPED_HEIGHT);
}

document.addEventListener("htmx:after:swap", () => {
  if (main.lastElementChild === current) return;
  current = main.lastElementChild;
  fitAboveKeyboard();
  window.scrollTo(0, 0);
  (firstFocus() ?? current.querySelector("h1")).focus({ preventScroll: true });
  current.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
});

window.visualViewport.addEventListener("resize", fitAboveKeyboard);
window.visualViewport.addEventListener("scroll", fitAboveKeyboard);
fitAboveKeyboard();
firstFocus()?.focus();
