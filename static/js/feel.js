// What a find, a new rank and a win look and sound like.

import { animate, mayMove, sendFlying } from "./motion.js";
import { play } from "./sounds.js";
import { withStorage } from "./storage.js";

const COUNT_MS = 450;
const FRAME_MS = 30;

let before = {};
let counting;

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

const at = ([x, y], more = "") => `translate(${x}px, ${y}px) translate(-50%, -50%) ${more}`;

function burst([x, y], pieces, reach, duration) {
  for (let piece = 0; piece < pieces; piece++) {
    const [angle, distance] = [2 * Math.PI * Math.random(), reach * (0.3 + 0.7 * Math.random())];
    const [across, down] = [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
    const transform = [at([x, y], "rotate(0)"), at([across, down], "rotate(200deg)"), at([across, down + reach / 3], "rotate(400deg)")];
    sendFlying(`confetti colour-${piece % 4}`, "", { transform, opacity: [1, 1, 0], easing: "ease-out" }, { duration });
  }
}

/** For a verdict that has just been put on the page. */
export function react(verdict, board) {
  const { mood, special } = verdict.dataset;
  play(special === undefined ? mood : "special");
  if (mood === "bad") animate(verdict, { translate: ["-0.4rem", "0.4rem", "-0.2rem", "0"] }, 250);
  const chip = document.querySelector("#found .chip");
  if (mood !== "good" || !chip) return;
  const [from, to] = [centreOf(board), centreOf(chip.offsetParent ? chip : document.getElementById("score"))];
  const size = special === undefined ? 1.5 : 2.3;
  const transform = [at(from, "scale(1)"), at(from, `scale(${size})`), at(to, "scale(1)")];
  sendFlying(chip.className, chip.textContent, { transform, opacity: [0.6, 1, 0.4], offset: [0, 0.3, 1], easing: "ease-in-out" }, { duration: 400 * size });
  if (special !== undefined) burst(from, 16, board.offsetHeight / 2, 800);
}

function countUp(score, from, to) {
  const start = performance.now();
  clearInterval(counting);
  score.textContent = from;
  animate(score, { scale: [1, 1.35, 1] }, COUNT_MS);
  counting = setInterval(() => {
    const share = Math.min(1, (performance.now() - start) / COUNT_MS);
    score.textContent = Math.round(from + (to - from) * share);
    if (share === 1) clearInterval(counting);
  }, FRAME_MS);
}

/** Once for each round, however often its result is drawn or opened. */
function celebrate(round) {
  const key = `celebrated-${document.querySelector(".projector") ? "projector" : "player"}`;
  if (!round || round === before.party || withStorage(() => sessionStorage.getItem(key)) === round) return;
  withStorage(() => sessionStorage.setItem(key, round));
  play("fanfare");
  burst([innerWidth / 2, innerHeight / 3], 70, Math.max(innerWidth, innerHeight) / 2, 2200);
}

function noticeChanges() {
  const facts = (name) => document.querySelector(`[data-${name}]`)?.getAttribute(`data-${name}`);
  const now = { round: facts("round"), party: facts("celebrate") };
  for (const name of ["points", "rank", "class-finds"]) now[name] = Number(facts(name));
  const rose = (name) => now.round === before.round && now[name] > before[name];
  if (rose("points") && mayMove()) countUp(document.querySelector("[data-points]"), before.points, now.points);
  if (rose("class-finds")) play("blip");
  if (rose("rank")) {
    const name = document.querySelector("[data-rank] b");
    setTimeout(() => play("rank"), 300);
    animate(name, { scale: [1, 1.5, 1] }, 700);
    burst(centreOf(name), 12, 70, 900);
  }
  celebrate(now.party);
  before = now;
}

document.addEventListener("htmx:after:swap", noticeChanges);
noticeChanges();
