// A whole room gets one plain list of the words. This makes buttons of them, and marks the player's own.

import { _ } from "./messages.js";

export function dressWords(section) {
  const marks = new Map([...section.querySelectorAll("[data-found]")].map((mark) => [mark.dataset.found, mark]));
  let missedFacts;
  for (const item of section.querySelectorAll("li[data-path]")) {
    const { path, clue, define = item.textContent } = item.dataset;
    missedFacts = item.dataset.facts ?? missedFacts;
    const mark = marks.get(define);
    const [state, facts] = mark ? ["found", mark.dataset.facts] : ["missed", missedFacts];

    const button = Object.assign(document.createElement("button"), { type: "button", tabIndex: -1, textContent: item.textContent });
    button.className = `chip is-${state} ${item.className}`;
    button.classList.toggle("is-shown", define === section.dataset.showpiece);
    button.setAttribute("aria-label", mark?.getAttribute("aria-label") ?? `${item.textContent}, ${facts}`);
    Object.assign(button.dataset, { path, define, facts }, clue && { clue });
    const dressed = document.createElement("li");
    dressed.dataset.state = state;
    dressed.append(button);
    item.replaceWith(dressed);
  }
  if ("tallies" in section.dataset) section.querySelectorAll(".length-group").forEach(countFinds);
}

function countFinds(group) {
  const [count, total] = [".is-found", ".chip"].map((kind) => group.querySelectorAll(kind).length);
  group.querySelector(".tally").textContent = _("%(count)s of %(total)s", { count, total });
}
