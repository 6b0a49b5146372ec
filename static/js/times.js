// Moments are shown in the reader's time zone.

const format = new Intl.DateTimeFormat("en-GB", { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

function showLocally() {
  for (const time of document.querySelectorAll("[data-moment]")) time.textContent = format.format(time.dataset.moment * 1000);
}

document.addEventListener("htmx:after:swap", showLocally);
showLocally();
