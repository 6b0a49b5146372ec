// Written for any browser at all, so that one that cannot run the modules can say so.

window.addEventListener("load", function () {
  var hasStarted = window.customElements && customElements.get("word-entry");
  document.getElementById("too-old").hidden = Boolean(hasStarted && CSS.supports("translate", "0"));
});
