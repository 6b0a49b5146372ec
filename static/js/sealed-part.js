// A part of a scene that scripts change, so that an update must leave it alone or replace it whole.
// It comes as a template, or an update would match the ids inside it with those of the last one.

import htmx from "../vendor/htmx.esm.min.js";

class SealedPart extends HTMLElement {
  connectedCallback() {
    const template = this.querySelector(":scope > template");
    template?.replaceWith(template.content);
    htmx.process(this);
  }
}

customElements.define("sealed-part", SealedPart);
