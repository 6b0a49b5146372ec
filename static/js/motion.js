const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const mayMove = () => !calm.matches;

export function animate(element, keyframes, duration) {
  if (mayMove()) element.animate(keyframes, { duration, easing: "ease-out" });
}

/** Shows a new element for the length of one animation. */
export function sendFlying(className, text, keyframes, timing) {
  if (!mayMove()) return;
  const element = Object.assign(document.createElement("span"), { className: `flying ${className}`, textContent: text });
  element.setAttribute("aria-hidden", "true");
  document.body.append(element);
  element.animate(keyframes, { fill: "both", ...timing }).onfinish = () => element.remove();
}
