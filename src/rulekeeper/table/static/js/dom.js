// Building pages. Strings become text nodes, so users' words stay words.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} [properties] Names with a hyphen, and `role`, are attributes.
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, properties = {}, ...children) {
  const element = fill(document.createElement(tag), ...children);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name === "class" || name === "role" || name.includes("-")) {
      element.setAttribute(name, String(value));
    } else {
      Reflect.set(element, name, value);
    }
  }
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.flat().filter(Boolean)));
  return element;
}

/**
 * Fills an element again, keeping the keyboard's place in it.
 * @param {HTMLElement} element
 * @param {(Child | Child[])[]} children
 */
export function refill(element, ...children) {
  keepingFocus(element, () => fill(element, ...children));
}

/**
 * Makes these an element's children, leaving alone those that are in place.
 * @param {Element} element
 * @param {Element[]} children
 */
export function arrange(element, children) {
  const kept = new Set(children);
  for (const child of [...element.children]) if (!kept.has(child)) child.remove();
  let there = element.firstElementChild;
  for (const child of children) {
    if (child === there) there = child.nextElementSibling;
    else element.insertBefore(child, there);
  }
}

/**
 * @param {HTMLElement} element
 * @param {() => unknown} change It may replace the control that has the keyboard.
 */
export function keepingFocus(element, change) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  change();
  if (!focused || focused.isConnected) return;
  const controls = [...element.querySelectorAll("button, select, summary")];
  const heir = controls.find((control) => control.textContent === focused.textContent);
  const board = document.querySelector(".board");
  /** @type {HTMLElement | null} */ (heir ?? board)?.focus({ preventScroll: true });
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function s(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return fill(element, ...children);
}

/**
 * A picture that the server drew, having escaped every word in it.
 * @param {string} markup
 * @param {string} className
 */
export function picture(markup, className) {
  return markup ? h("div", { class: className, innerHTML: markup, "aria-hidden": true }) : null;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => unknown} action It is not begun again until it is over. A failure is shown to the player.
 * @param {Record<string, unknown>} [properties]
 */
export function button(label, action, properties = {}) {
  return h("button", { type: "button", onclick: oneAtATime(action), ...properties }, label);
}

/**
 * For one that is drawn anew: a double click's second half would fall on what takes its place.
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Record<string, unknown>} [properties]
 */
export function onceButton(label, action, properties = {}) {
  return button(label, (event) => event.detail < 2 && action(), properties);
}

/**
 * A double click, or Enter pressed twice, acts once.
 * @template E
 * @param {(event: E) => unknown} action
 */
export function oneAtATime(action) {
  let isRunning = false;
  return async (/** @type {E} */ event) => {
    if (isRunning) return;
    isRunning = true;
    await attempt(() => action(event));
    isRunning = false;
  };
}

/**
 * Opens another page. It is not over until the browser comes back, so its button stays spent.
 * @param {string} address
 */
export function leaveFor(address) {
  location.assign(address);
  return new Promise((resume) => addEventListener("pageshow", resume, { once: true }));
}

/**
 * @param {[string, string][]} options Each value and its words.
 * @param {string} value
 * @param {(value: string) => unknown} action
 * @param {Record<string, unknown>} [properties]
 */
export function select(options, value, action, properties = {}) {
  const listed = options.map(([id, words]) => h("option", { value: id }, words));
  const element = h("select", { ...properties, value }, listed);
  element.onchange = () => attempt(() => action(element.value));
  return element;
}

/** @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(wordsOf(error));
  }
}

/** @param {unknown} error */
export function wordsOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function errorNotice(error) {
  return h("p", { class: "notice bad", role: "alert" }, wordsOf(error));
}

/**
 * @param {string} text
 * @param {{label: string, action: () => unknown}} [offer] A button, such as Undo.
 */
export function toast(text, offer) {
  document.querySelector(".toast")?.remove();
  const more = offer && button(offer.label, offer.action);
  const note = h(
    "div",
    { class: "toast", role: "alert", onclick: () => note.remove() },
    text,
    more,
  );
  // An open dialog covers everything that is outside it.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
  setTimeout(() => note.remove(), (offer ? 15_000 : 3500) + 40 * text.length);
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function dialog(title, ...children) {
  const close = button("×", () => box.close(), { class: "quiet close", "aria-label": "Close" });
  const body = h("div", { class: "dialog-body" }, ...children);
  const box = h(
    "dialog",
    { "aria-label": title },
    h("header", {}, h("h2", {}, title), close),
    body,
  );
  box.onclose = () => box.remove();
  const opened = performance.now();
  // The second half of the double click that opened it is no wish to close it.
  box.onpointerdown = (event) =>
    event.target === box && event.timeStamp - opened > 500 && box.close();
  document.body.append(box);
  box.showModal();
  return box;
}
