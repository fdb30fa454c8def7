// The fields of "What if a number were different?" and "What value evens it?"

/** @import {Switches} from "../start/switches.js" */
/** @import {Setting} from "../types.js" */
import { h } from "../dom.js";
import { labelled } from "../forms.js";

/**
 * The usual value, and some that are far enough from it to make a difference.
 * @param {Setting} setting
 */
function valuesToTry({ default: usual, low, high, step }) {
  const stride = step * Math.max(1, Math.round(Math.abs(usual) / 4 / step));
  const near = [-1, 1, -2, 2, -3, 3].map((by) => Number((usual + by * stride).toFixed(4)));
  const others = near.filter((value) => value >= low && value <= high).slice(0, 3);
  return [usual, ...others].sort((a, b) => a - b);
}

/**
 * Which number to vary, and over what values.
 * @param {Switches} switches
 * @param {Setting[]} numbers The scenario's own.
 */
export function numberPicker(switches, numbers) {
  const ofRules = [...switches.rules]
    .sort((a, b) => Number(b.kind === "own") - Number(a.kind === "own"))
    .flatMap((rule) =>
      (rule.settings ?? []).map((setting) => ({
        ...setting,
        title: `${rule.title}: ${setting.title}`,
      })),
    );
  const settings = [...numbers, ...ofRules];
  /** @type {(label: string, listed: Setting[]) => HTMLElement | false} */
  const group = (label, listed) =>
    listed.length > 0 &&
    h(
      "optgroup",
      { label },
      listed.map(({ id, title }) => h("option", { value: id }, title)),
    );
  const which = h(
    "select",
    { name: "setting" },
    group("Of the scenario", numbers),
    group("Of the rules", ofRules),
    h("option", { value: "" }, "Another, by its key in the file…"),
  );
  const key = h("input", { name: "key", placeholder: "figures.ana.speed", required: true });
  const values = h("input", { name: "values", placeholder: "1, 2, 4 or 1..5", required: true });
  const low = h("input", { type: "number", name: "low", step: "any", required: true });
  const high = h("input", { type: "number", name: "high", step: "any", required: true });
  const percent = { type: "number", name: "target", value: 50, min: 1, max: 99, required: true };
  const target = h("input", percent);
  const keyField = labelled("Its key in the scenario's file", key);
  const follow = () => {
    const found = settings.find(({ id }) => id === which.value);
    keyField.hidden = Boolean(found);
    low.value = String(found?.low ?? "");
    high.value = String(found?.high ?? "");
    if (!found) return;
    values.value = valuesToTry(found).join(", ");
  };
  which.onchange = follow;
  follow();
  return {
    which: [labelled("Number", which), keyField],
    values: labelled("Values to try", values),
    range: [labelled("From", low), labelled("To", high), labelled("Wins to aim at, in %", target)],
    /** @param {boolean} isRange */
    read: (isRange) => ({
      key: which.value || key.value,
      values: isRange ? `${low.value}..${high.value}` : values.value,
      target: target.valueAsNumber || 50,
    }),
  };
}
