// Until the WASM has taken the page over, links and Back are the browser's. So are they, with forms,
// once it has failed, as when a chunk is gone after an upgrade. What was just asked for is then
// loaded as a whole page.
let hasFailed = false;
let asked;
const isPlain = () => hasFailed || !document.querySelector(".hydrated");
const withoutHash = (href) => href.split("#")[0];

for (const type of ["click", "submit"]) {
  const watch = (event) => {
    const href = type === "submit" ? location.href : event.target.closest?.("a")?.href;
    if (hasFailed || (href && type === "click" && isPlain())) event.stopPropagation();
    else if (href) asked = { href, at: Date.now() };
  };
  addEventListener(type, watch, true);
}

for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, (event) => {
    // An exception that passes through the WASM leaves it as broken as a panic does.
    const error = event.error ?? event.reason;
    const isFatal = error instanceof WebAssembly.RuntimeError || /wasm/.test(error?.stack);
    if (hasFailed || !isFatal) return;
    hasFailed = true;
    if (asked && Date.now() - asked.at < 30000) location.assign(asked.href);
  });
}

addEventListener("popstate", (event) => {
  asked = { href: location.href, at: Date.now() };
  if (!isPlain() || location.hash) return;
  event.stopImmediatePropagation();
  location.reload();
});

// A page from the browser's memory could be that of someone who has signed out since.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Back came while this page was arriving.
const [arrival] = performance.getEntriesByType("navigation");
if (arrival?.type === "reload" && withoutHash(arrival.name) !== withoutHash(location.href)) {
  location.reload();
}

async function hydrate() {
  document.head.append(document.getElementById("preloads").content);
  const folder = document.documentElement.dataset.package;
  const app = await import(`${folder}stampede.js`);
  await app.default({ module_or_path: `${folder}stampede.wasm` });
  app.hydrate();
}

// The page works without its code, so on a slow network its pictures go first.
void new Promise((go) => {
  addEventListener("load", () => requestAnimationFrame(() => requestAnimationFrame(go)));
  setTimeout(go, 1000);
}).then(hydrate);
