import { ask, byId } from "./dom.js";

const RETRY_MS = 1000;

// `trouble` is why a request is being retried, if one is.
export const connection = { reviewer: "", trouble: null, onChange: () => {} };

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function send(route, body = {}, options = {}) {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      "X-Reviewer": encodeURIComponent(connection.reviewer),
    },
    body: JSON.stringify(body),
    ...options,
  });
  if (response.ok) return response.json();
  const { detail } = await response.json().catch(() => ({}));
  const fallback = `The server answered ${response.status}.`;
  throw new Refusal(response.status, typeof detail === "string" ? detail : fallback);
}

// Waits out a build, a restart or a lapsed sign-in. Gives null once `isWanted` turns false.
export async function call(route, body, isWanted = () => true) {
  while (isWanted()) {
    try {
      const answer = await send(route, body);
      report(null);
      return answer;
    } catch (error) {
      if (error.status === 401) {
        await signIn();
      } else if (error.status < 500 && error.status !== 409) {
        throw error;
      } else {
        report(error.status ? error.message : "The review server cannot be reached.");
        await pause(RETRY_MS);
      }
    }
  }
  return null;
}

function report(trouble) {
  if (trouble === connection.trouble) return;
  connection.trouble = trouble;
  connection.onChange();
}

let signingIn = null;

function signIn() {
  signingIn ??= askForKey().finally(() => (signingIn = null));
  return signingIn;
}

async function askForKey() {
  const dialog = byId("sign-in-dialog");
  const { name, key } = dialog.querySelector("form").elements;
  const problem = dialog.querySelector(".problem");
  name.value = connection.reviewer;
  document.body.classList.add("signed-out");
  for (;;) {
    if (!(await ask(dialog))) continue;
    try {
      await send("sign-in", { name: name.value, key: key.value });
      break;
    } catch (error) {
      problem.textContent = error.message;
    }
  }
  key.value = problem.textContent = "";
  if (connection.reviewer && connection.reviewer !== name.value.trim()) {
    // What is on the page was loaded for someone else.
    location.reload();
    await new Promise(() => {});
  }
  document.body.classList.remove("signed-out");
}
