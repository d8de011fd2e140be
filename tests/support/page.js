// Runs inside the page: `arguments` holds the name of one of these functions, then its own arguments.
const shown = (css) => [...document.querySelectorAll(css)].filter((element) => element.getClientRects().length > 0);
const usable = (element) => !element.closest("[inert], [data-base-ui-inert], :disabled, [aria-disabled=true]");
const words = (element) => (element.innerText ?? "").trim();

const helpers = {
  byCss: (css) => shown(css).find(usable),

  // Whole names only: while a screen loads, a part of one is easily found elsewhere. A control beats plain text.
  byText(text) {
    const ownWords = (element) => [...element.childNodes].map((node) => node.nodeValue ?? "").join("").trim();
    const matches = shown("body *").filter((element) => usable(element) && [ownWords(element), element.ariaLabel].includes(text));
    return matches.find((element) => element.closest("a, button, label, summary, [role=option], [role^=menuitem], [role=tab]")) ?? matches[0];
  },

  go: (path) =>
    new Promise((resolve) => {
      if (location.hash === `#${path}`) resolve();
      addEventListener("hashchange", () => setTimeout(resolve), { once: true });
      location.hash = path;
    }),

  byLabel(label) {
    const names = (field) => [field.getAttribute("aria-label"), field.placeholder, ...[...(field.labels ?? [])].map(words)];
    return shown("input, textarea, [contenteditable=true]").find((field) => usable(field) && names(field).includes(label));
  },

  focused() {
    const control = document.activeElement;
    return control.getAttribute("aria-label") ?? words(control.labels?.[0] ?? control);
  },

  call: (name, input) =>
    window.__TAURI_INTERNALS__.invoke("call", { name, input }).then(
      (output) => ({ output }),
      (refusal) => ({ refusal }),
    ),

  // Delivers the event that Tauri sends for a real drop. Throws until the page listens for it.
  drop(paths, css) {
    const event = "tauri://drag-drop";
    const listeners = window.__internal_unstable_listeners_object_id__[event];
    for (const id of Object.getOwnPropertyNames(listeners)) {
      const { x, y } = css ? document.querySelector(css).getBoundingClientRect() : { x: 590, y: 90 };
      const payload = { paths, position: { x: x + 10, y: y + 10 } };
      window.__TAURI_INTERNALS__.runCallback(listeners[id].handlerId, { event, id, payload });
    }
  },
};

return helpers[arguments[0]](...[...arguments].slice(1)) ?? null;
