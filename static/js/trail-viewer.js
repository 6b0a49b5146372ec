// Draws the path of whichever word is hovered, tapped or focused.

import { Board } from "./board.js";
import { dressWords } from "./word-chips.js";

const KEY_STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, Home: -Infinity, End: Infinity };

const pathOf = (element) => element.dataset.path.split(" ").map(Number);
const visibleWords = (list) => [...list.querySelectorAll(".chip")].filter((word) => !word.closest("[hidden], details:not([open])"));

// A ruling replaces a pupil's list, which must not lose their place in it.
let place = {};

const nameOf = (group) => group.querySelector("ul")?.getAttribute("aria-labelledby");

class TrailViewer extends HTMLElement {
  #board;
  #shown;

  connectedCallback() {
    this.#board = new Board(this.querySelector(".board"));
    if (this.dataset.path) this.#board.drawSlowly(pathOf(this));
    this.querySelectorAll(".all-words").forEach(dressWords);
    const round = this.querySelector(".all-words") && this.closest("[data-round]")?.dataset.round;
    if (round && round === place.round) this.#returnToPlace();
    else this.#begin();
    this.#filter(this.querySelector("[name=show]:checked")?.value ?? "all");

    // Not mouseover: scrolling by keyboard would pass words under a mouse that is standing still.
    for (const type of ["mousemove", "focusin", "click"]) {
      this.addEventListener(type, (event) => this.#show(event.target.closest(".chip")));
    }
    this.addEventListener("keydown", (event) => this.#moveFocus(event));
    this.addEventListener("toggle", () => this.#setTabStops(), { capture: true });
    this.addEventListener("change", (event) => this.#filter(event.target.value));
    for (const type of round ? ["toggle", "change", "focusin", "click"] : []) {
      this.addEventListener(type, () => this.#notePlace(round), { capture: type === "toggle" });
    }
  }

  #begin() {
    const showpiece = this.querySelector(".is-shown");
    if (!matchMedia("(min-width: 48rem)").matches) {
      for (const group of this.querySelectorAll("[data-folds-on-phones]")) group.open = group.contains(showpiece);
    }
    this.#show(showpiece);
  }

  #notePlace(round) {
    const closed = [...this.querySelectorAll(".length-group:not([open])")].map(nameOf);
    place = { round, closed, word: this.#shown?.dataset.define, filter: this.querySelector("[name=show]:checked")?.value };
  }

  #returnToPlace() {
    for (const group of this.querySelectorAll(".length-group")) group.open = !place.closed.includes(nameOf(group));
    for (const choice of this.querySelectorAll("[name=show]")) choice.checked = choice.value === place.filter;
    const word = [...this.querySelectorAll(".chip")].find((each) => each.dataset.define === place.word);
    this.#show(this.querySelector(".is-shown"));
    this.#show(word);
  }

  #filter(state) {
    for (const group of this.querySelectorAll(".length-group")) {
      const words = [...group.querySelectorAll("[data-state]")];
      for (const word of words) word.hidden = state !== "all" && word.dataset.state !== state;
      group.hidden = state !== "all" && words.every((word) => word.hidden);
      group.open ||= state === "found";
    }
    this.#setTabStops();
  }

  #show(word) {
    if (!word || word === this.#shown) return;
    this.#shown?.classList.remove("is-shown");
    this.#shown = word;
    word.classList.add("is-shown");
    this.#board.drawSlowly(pathOf(word));
    this.querySelector(".caption b").textContent = word.textContent;
    this.querySelector(".caption span").textContent = word.dataset.facts;
  }

  /** Each list is one tab stop, or a board of 500 words would take 500 presses to get past. */
  #setTabStops() {
    for (const list of this.querySelectorAll(".chips")) this.#setTabStop(list, visibleWords(list)[0]);
  }

  #setTabStop(list, word) {
    list.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    word?.setAttribute("tabindex", 0);
  }

  #moveFocus(event) {
    const list = event.target.closest(".chips");
    if (!list || !KEY_STEPS[event.key]) return;
    event.preventDefault();
    const words = visibleWords(this);
    const next = words[Math.max(0, Math.min(words.length - 1, words.indexOf(event.target) + KEY_STEPS[event.key]))];
    this.#setTabStop(next.closest(".chips"), next);
    next.focus();
  }
}

customElements.define("trail-viewer", TrailViewer);
