// A second tap must not do something else. So a control that has just been tapped, appeared, moved or
// changed its meaning is `data-settling` for a moment, and the stylesheet lets taps pass through it.
// One that is `data-repeats` may be tapped again and again. One that is `data-eager` never waits.
const MOMENT_MS = 600;
const NUDGE_PX = 12;
const FINGER_PX = 40;
const BUTTONS = "button, summary";
const CONTROLS = `:is(main, .ticket-news) :is(${BUTTONS}, a, .chip, label.check, [type=checkbox])`;
const WATCHED = ["action", "class", "disabled", "hidden", "href", "open", "value"];

const seen = new WeakMap();
const timers = new Map();
let lastTap = { at: -Infinity, x: 0, y: 0 };

const isHurried = () => performance.now() - lastTap.at < MOMENT_MS;

function settle(control) {
  if (control.hasAttribute("data-eager")) return;
  const settled = () => {
    timers.delete(control);
    control.removeAttribute("data-settling");
  };
  clearTimeout(timers.get(control));
  timers.set(control, setTimeout(settled, MOMENT_MS));
  control.setAttribute("data-settling", "");
}

function meaningOf(control) {
  const texts = [...control.childNodes].filter((node) => node instanceof Text);
  const sent = control.form?.querySelectorAll("[type=hidden]:not([name^=was_])") ?? [];
  return [
    control.matches("details:not([open]) > :not(summary) *"),
    control.disabled,
    control.getAttribute("href") ?? control.form?.getAttribute("action"),
    ...texts.map((text) => text.data),
    ...[control, ...sent].map((field) => field.value),
  ].join("\n");
}

function look(onChange) {
  for (const control of document.querySelectorAll(CONTROLS)) {
    const [before, { x, y }] = [seen.get(control), control.getBoundingClientRect()];
    const meaning = before && !onChange ? before.meaning : meaningOf(control);
    seen.set(control, { x, y, meaning });
    const hasMoved = before && Math.hypot(x - before.x, y - before.y) > NUDGE_PX;
    if (hasMoved || meaning !== before?.meaning) onChange?.(control);
  }
}

function lookForChanges() {
  // A link or a choice is easily undone, so it waits only straight after a tap.
  look((control) => (control.matches(BUTTONS) || isHurried()) && settle(control));
}

function onPointerDown({ clientX: x, clientY: y }) {
  // This tap may leave a field, and its `change` must not take an older move for a new one.
  look();
  if (isHurried() && Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER_PX) {
    for (const control of timers.keys()) settle(control);
  }
  lastTap = { at: performance.now(), x, y };
}

function onClick(event) {
  const button = event.target.closest?.(BUTTONS);
  if (!button?.matches(CONTROLS)) return;
  // A key gets past the stylesheet.
  if (event.detail === 0 && timers.has(button) && isHurried()) {
    event.preventDefault();
    event.stopPropagation();
  }
  lastTap.at = performance.now();
  if (!button.hasAttribute("data-repeats")) settle(button);
}

look();
new MutationObserver(lookForChanges).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: WATCHED,
});
addEventListener("change", lookForChanges);
addEventListener("pointerdown", onPointerDown, true);
addEventListener("click", onClick, true);
for (const type of ["scroll", "resize"]) addEventListener(type, () => look(), true);
