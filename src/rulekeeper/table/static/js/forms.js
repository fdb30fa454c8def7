// Things to fill in.

/** @import {Field} from "./types.js" */
import { attempt, button, dialog, h, oneAtATime, select } from "./dom.js";
import { inBase64 } from "./files.js";

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
export function labelled(label, input) {
  return h("label", { class: "field" }, h("span", {}, label), input);
}

/**
 * @param {Field} field
 * @returns {{element: HTMLElement, read: () => Promise<string | number | undefined>}} A file is
 *   read as base 64.
 */
export function control(field) {
  const { kind, value } = field;
  const input =
    kind === "select"
      ? select(field.options ?? [], String(value || field.options?.[0]?.[0] || ""), () => {})
      : h("input", {
          type: kind,
          value: kind === "file" ? null : value,
          min: field.low,
          max: field.high,
          step: kind === "number" ? "any" : null,
          required: kind === "number",
        });
  const read = async () => {
    if (kind !== "file") return kind === "number" ? Number(input.value) : input.value;
    const file = /** @type {HTMLInputElement} */ (input).files?.[0];
    return file && inBase64(file);
  };
  return { element: labelled(field.label, input), read };
}

/**
 * A form in a dialog. It stays open, with what was typed, if `submit` fails.
 * @param {string} title
 * @param {Field[]} fields
 * @param {(values: Record<string, string | number | undefined>) => unknown} submit
 * @param {string} [note]
 */
export function ask(title, fields, submit, note = "") {
  const controls = fields.map(control);
  const form = h(
    "form",
    { class: "stack" },
    note && h("p", { class: "soft" }, note),
    h(
      "div",
      { class: "fields" },
      controls.map((each) => each.element),
    ),
    h("button", { class: "primary" }, "Done"),
  );
  const box = dialog(title, form);
  const send = oneAtATime(async () => {
    const values = await Promise.all(controls.map((each) => each.read()));
    await submit(Object.fromEntries(fields.map((field, i) => [field.name, values[i]])));
    box.close();
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    send(event);
  };
  /** @type {HTMLElement | null} */ (form.querySelector("input, select"))?.focus();
}

/**
 * Asks before something that cannot be undone.
 * @param {string} title
 * @param {string} words
 * @param {string} label
 * @param {() => unknown} action
 */
export function askFirst(title, words, label, action) {
  const go = async () => {
    await action();
    box.close();
  };
  const keep = button("Cancel", () => box.close());
  const buttons = h("div", { class: "row" }, button(label, go, { class: "bad" }), keep);
  const box = dialog(title, h("p", {}, words), buttons);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} action
 */
export function toggle(label, checked, action) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.onchange = () => attempt(() => action(input.checked));
  return h("label", { class: "toggle" }, input, h("span", {}, label));
}

/**
 * A menu that is read when its form is sent. It starts at its first option.
 * @type {(options: [string, string][], name: string) => HTMLSelectElement}
 */
export const picker = (options, name) => select(options, options[0]?.[0] ?? "", () => {}, { name });
