// What the page can ask. The real library does every search; the page only draws.

import { send } from "./connection.js";

export function contents(signal, report) {
  return ask("contents", null, signal, report);
}

/** What changes when one of the user's files does; null if none is served. */
export async function edition() {
  return (await ask("edition")).edition;
}

export function position(query, signal, report) {
  return ask("position", query, signal, report);
}

/** The position as the text of a file. */
export async function record(query) {
  return (await ask("record", query)).text;
}

/** The answer to a "search" or to "advice". Aborting `signal` ends the work too. */
export async function job(route, query, signal, report) {
  return (await ask(route, query, signal, report)).answer;
}

async function ask(route, query, signal, report = () => {}) {
  const reply = await send(route, query, signal, report);
  signal?.throwIfAborted();
  if (!("error" in reply)) return reply;
  throw Object.assign(new Error(reply.cause ?? reply.error), { choices: reply.choices });
}
