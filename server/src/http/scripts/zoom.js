// Shows a gallery's picture over the page, where a tap or a pinch enlarges it. Without this script
// the link opens the picture by itself.
const ENLARGED = 2.5;

function enlarge(dialog, picture, { offsetX, offsetY }) {
  const [x, y] = [offsetX / picture.width, offsetY / picture.height];
  const larger = `${picture.width * ENLARGED}px`;
  picture.style.width = dialog.classList.toggle("enlarged") ? larger : "";
  dialog.scrollTo(x * picture.width - innerWidth / 2, y * picture.height - innerHeight / 2);
}

function open(link) {
  const [dialog, close, picture] = ["dialog", "button", "img"].map((tag) =>
    document.createElement(tag),
  );
  const { alt } = link.querySelector("img");
  Object.assign(dialog, { className: "zoom", ariaLabel: alt, onclose: () => dialog.remove() });
  Object.assign(close, { className: "icon-close", ariaLabel: link.dataset.zoom });
  Object.assign(picture, { src: link.href, alt });
  dialog.onclick = (event) =>
    event.target === picture ? enlarge(dialog, picture, event) : dialog.close();
  dialog.append(close, picture);
  document.body.append(dialog);
  dialog.showModal();
}

addEventListener(
  "click",
  (event) => {
    const link = event.target.closest?.("a[data-zoom]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    open(link);
  },
  true,
);
addEventListener("popstate", () => document.querySelector(".zoom")?.close());
