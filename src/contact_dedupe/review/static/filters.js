import { ask, byId, fill, h, words } from "./dom.js";

const SCORES = ["min_score", "max_score"];

// Resolves to the new filters, or to null if the dialog was dismissed.
export async function askForFilters(filters, options) {
  const dialog = byId("filter-dialog");
  const form = dialog.querySelector("form");
  for (const [name, values] of Object.entries(options)) {
    const select = form.elements[name];
    const option = (value) => h("option", { value }, name === "rule" ? words(value) : value);
    fill(select, h("option", { value: "" }, "Any"), values.map(option));
    select.value = filters[name] ?? "";
    select.closest("label").hidden = !values.length;
  }
  for (const name of SCORES) form.elements[name].value = name in filters ? percent(filters[name]) : "";
  const answer = await ask(dialog);
  if (answer !== "apply") return answer ? {} : null;
  const filled = [...new FormData(form)].filter(([, value]) => value !== "");
  return Object.fromEntries(filled.map(([name, value]) => [name, SCORES.includes(name) ? value / 100 : value]));
}

export function describeFilters(filters) {
  const { rule, source, tenant, min_score: least, max_score: most } = filters;
  const hasScore = least !== undefined || most !== undefined;
  const score = hasScore && `${percent(least ?? 0)} to ${percent(most ?? 1)}%`;
  return [rule && words(rule), source, tenant, score].filter(Boolean).join(" · ");
}

const percent = (share) => Number((share * 100).toPrecision(10));
