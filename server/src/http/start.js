// If the WASM fails, as when a chunk is gone after an upgrade, links and forms go back to the
// browser, and whatever was just asked for is loaded as a whole page.
let hasFailed = false;
let asked;
for (const type of ["click", "submit"]) {
  const watch = (event) => {
    const href = type === "submit" ? location.href : event.target.closest?.("a")?.href;
    if (hasFailed) event.stopPropagation();
    else if (href) asked = { href, at: Date.now() };
  };
  addEventListener(type, watch, true);
}
for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, (event) => {
    if (hasFailed || !((event.error ?? event.reason) instanceof WebAssembly.RuntimeError)) return;
    hasFailed = true;
    if (asked && Date.now() - asked.at < 30000) location.assign(asked.href);
  });
}

// The page works without its code, so on a slow network its pictures go first.
await new Promise((go) => {
  addEventListener("load", () => requestAnimationFrame(() => requestAnimationFrame(go)));
  setTimeout(go, 1000);
});
document.head.append(document.getElementById("preloads").content);
const folder = document.documentElement.dataset.package;
const app = await import(`${folder}stampede.js`);
await app.default({ module_or_path: `${folder}stampede.wasm` });
app.hydrate();
