import { call, pause } from "./api.js";
import { blank, counted, h } from "./dom.js";

const POLL_MS = 500;

// Applies the decisions where the server can. `show` is given each stage to draw.
export async function finish(session, show) {
  if (!session.can_refresh) {
    const { since_build: unbuilt } = await call("progress");
    const next = unbuilt
      ? [`The next `, h("code", {}, "dbt build"), ` applies the decisions on ${counted(unbuilt, "pair")}.`]
      : "The latest build has applied them all.";
    return show(blank("Every decision is saved", h("p", {}, next)));
  }
  await call("refresh");
  for (;;) {
    const { is_running: isRunning, notes, error } = await call("refresh-status");
    const remarks = notes.filter((note) => !/^\s*\d+%$/.test(note) && /[.:]/.test(note));
    if (error && !isRunning) {
      return show(blank("The exports were not refreshed", h("p.problem", {}, error), h("p", {}, "Your decisions are saved.")));
    }
    if (!isRunning) {
      const text = "merge_queue.csv and the other files in the workspace now follow every decision.";
      return show(blank("The exports are up to date", h("p", {}, text), remarks.map((note) => h("p.muted", {}, note))));
    }
    show(blank("Refreshing the exports…", h("p", {}, "Your decisions are saved, and are being applied."), h("progress")), true);
    await pause(POLL_MS);
  }
}
