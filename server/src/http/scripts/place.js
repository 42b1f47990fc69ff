// Keeps the reader's place: the scroll position after Back, and the focus when its element goes.
const ARRIVING_MS = 1000;
const main = document.querySelector("main");

const positions = new Map();
let goal;
let focused;

function noteLeaving() {
  positions.set(location.href, scrollY);
  goal = undefined;
}

// The browser has tried already, but on the page that was being left.
function restoreScroll() {
  if (!goal || main.querySelector(".loading") || !main.querySelector("h1")) return;
  goal.until ??= performance.now() + ARRIVING_MS;
  if (performance.now() < goal.until) scrollTo(0, goal.y);
}

/** The elements that are to the reader what this one is. */
function alike(element) {
  const kind = (one) =>
    [one.form?.getAttribute("action"), one.name, one.name ? "" : one.textContent].join();
  return [...main.querySelectorAll(element.localName)].filter((one) => kind(one) === kind(element));
}

function noteFocus({ target }) {
  const isInPage = main.contains(target) && target !== main;
  focused = isInPage && { target, path: location.pathname, index: alike(target).indexOf(target) };
}

function restoreFocus(records) {
  const took = ({ removedNodes }) =>
    [...removedNodes].some((node) => node.contains(focused.target));
  if (!focused || document.activeElement !== document.body || !records.some(took)) return;
  const { target, path, index } = focused;
  const twins = path === location.pathname ? alike(target) : [];
  const choices = [target, twins[index] ?? twins.at(-1), main.querySelector("[data-focus]"), main];
  for (const choice of choices) {
    choice?.focus({ preventScroll: true });
    if (document.activeElement !== document.body) return;
  }
}

new MutationObserver((records) => {
  restoreFocus(records);
  restoreScroll();
}).observe(main, { subtree: true, childList: true });
addEventListener("focusin", noteFocus);
for (const type of ["click", "submit"]) addEventListener(type, noteLeaving, true);
for (const type of ["wheel", "pointerdown", "keydown"]) {
  const forget = () => {
    goal = undefined;
    if (type === "pointerdown") focused = undefined;
  };
  addEventListener(type, forget, { capture: true, passive: true });
}
addEventListener("popstate", () => {
  goal = positions.has(location.href) && { y: positions.get(location.href) };
});
