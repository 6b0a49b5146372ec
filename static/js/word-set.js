// The table of a teacher's words. Each edit is written to the box that the form sends.

class WordSet extends HTMLElement {
  connectedCallback() {
    this.addEventListener("input", ({ target }) => target.closest("td") && this.#edited());
    this.addEventListener("click", ({ target }) => {
      const action = target.closest("[data-action]")?.dataset.action;
      if (action === "remove") this.#remove(target.closest("tr"));
      if (action === "replace") this.#showBox(target);
    });
    // Enter would start a round.
    this.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !event.target.matches("td input")) return;
      event.preventDefault();
      event.target.closest("tr").nextElementSibling?.querySelector("input").focus();
    });
  }

  #edited() {
    const body = this.querySelector("tbody");
    const cells = (row) => [...row.querySelectorAll("input")].map((input) => input.value.replaceAll("\t", " ").trim());
    const lines = [...body.rows].map(cells).filter(([word]) => word).map((entry) => entry.join("\t"));
    // Under this heading, the server guesses at nothing.
    this.querySelector("textarea").value = lines.length ? ["word\tclue", ...lines].join("\n") : "";
    if (!cells(body.lastElementChild)[0]) return;
    const blank = body.appendChild(body.lastElementChild.cloneNode(true));
    for (const input of blank.querySelectorAll("input")) input.value = "";
  }

  #remove(row) {
    row.nextElementSibling.querySelector("button, input").focus();
    row.remove();
    this.#edited();
    this.dispatchEvent(new Event("change", { bubbles: true }));
  }

  #showBox(button) {
    const box = this.querySelector("textarea");
    this.querySelector(".as-table").remove();
    button.remove();
    box.hidden = false;
    box.select();
    box.focus();
  }
}

customElements.define("word-set", WordSet);

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".saving-set input")) return;
  event.preventDefault();
  document.getElementById("save-set").click();
});
