// What was typed into a form comes back when its page is drawn afresh, until the form has been sent.
// A form with `data-draft` gets it back on any later page of this tab too, until its shopper signs out.
// While a form is `data-edited`, the app does not read its page again unasked.
const LEAVING = ["/api/account/logout", "/api/account/delete"];
const main = document.querySelector("main");

/** By action. A form that has left the page still has its values. */
const edited = new Map();
const restored = new WeakSet();

const actionOf = (form) => form.getAttribute("action");
const fieldsOf = (form) => [...form.querySelectorAll(":is(input, select, textarea)[name]")];
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
const keyOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);

// A browser that blocks storage throws at the very mention of it.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function isTyped(field) {
  if (field.type === "hidden" || field.type === "password") return field.name === "op";
  if (isTicked(field)) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

function draftOf(form) {
  const typed = fieldsOf(form).filter(isTyped);
  const bases = fieldsOf(form).filter(({ name }) => typed.some((f) => name === `was_${f.name}`));
  const entry = (field) => {
    const { value, checked } = field;
    return [keyOf(field), { value, checked, text: field.selectedOptions?.[0]?.text }];
  };
  return Object.fromEntries([...typed, ...bases].map(entry));
}

function fill(form, draft) {
  for (const field of fieldsOf(form)) {
    const typed = draft[keyOf(field)];
    if (!typed) continue;
    if (field.options && ![...field.options].some(({ value }) => value === typed.value)) {
      field.add(new Option(typed.text, typed.value));
    }
    field[isTicked(field) ? "checked" : "value"] = isTicked(field) ? typed.checked : typed.value;
    if (field.type !== "radio" || field.checked) field.dispatchEvent(new Event("change"));
  }
  note(form);
}

function note(form) {
  form.setAttribute("data-edited", "");
  edited.set(actionOf(form), form);
}

function restore() {
  for (const form of main.querySelectorAll("form[method=post]")) {
    if (restored.has(form)) continue;
    restored.add(form);
    const [earlier, name] = [edited.get(actionOf(form)), form.dataset.draft];
    const stored = name && withStorage((storage) => storage.getItem(name));
    if (stored) fill(form, JSON.parse(stored));
    else if (earlier && !earlier.isConnected) fill(form, draftOf(earlier));
  }
}

function onEdit({ target }) {
  if (!main.contains(target)) return;
  const form = target.closest("form");
  if (!form) return target.setAttribute("data-edited", "");
  note(form);
  const name = form.dataset.draft;
  if (name) withStorage((storage) => storage.setItem(name, JSON.stringify(draftOf(form))));
}

function onSent(action) {
  const form = edited.get(action);
  edited.delete(action);
  if (form?.dataset.draft) withStorage((storage) => storage.removeItem(form.dataset.draft));
  form?.removeAttribute("data-edited");
  // With a new `op` and the old values, another tap would do it all again.
  if (form?.querySelector("[name=op]")) form.reset();
}

function onClick(event) {
  if (event.target.closest?.("a:not([download])")) edited.clear();
  else if (event.target.closest?.("form [type=button]")) onEdit(event);
}

restore();
new MutationObserver(restore).observe(main, { subtree: true, childList: true });
addEventListener("input", onEdit, true);
addEventListener("click", onClick, true);
addEventListener("popstate", () => edited.clear());
addEventListener("sent", ({ detail }) => onSent(detail));
addEventListener(
  "submit",
  (event) => {
    const action = actionOf(event.target);
    onEdit(event);
    if (LEAVING.includes(action)) withStorage((storage) => storage.clear());
    // A plain form gets no word of its outcome, and the server keeps its draft.
    const name = event.target.dataset.draft;
    setTimeout(() => name && !event.defaultPrevented && onSent(action));
  },
  true,
);
