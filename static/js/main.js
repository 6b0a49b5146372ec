// The server renders every screen. These modules add only what has to be local.

import "./older-browsers.js";
import "../vendor/htmx.esm.min.js";
import "./board-entry.js";
import "./confirming.js";
import "./connection.js";
import "./definitions.js";
import "./feel.js";
import "./fitting.js";
import "./hosting.js";
import "./live-stream.js";
import "./options.js";
import "./race-track.js";
import "./round-clock.js";
import "./saving-options.js";
import "./screens.js";
import "./sealed-part.js";
import "./sharing.js";
import "./speaking.js";
import "./spelling.js";
import "./times.js";
import "./trace-lesson.js";
import "./trail-viewer.js";
import "./word-tour.js";
import "./word-entry.js";
import "./word-set.js";
