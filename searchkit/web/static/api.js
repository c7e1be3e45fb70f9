// The server's API. The real library does every search; the page only draws.

export async function contents() {
  return (await answered("api/contents")).json();
}

/** What changes when the file of the puzzle that is served does. */
export async function edition() {
  return (await (await answered("api/edition")).json()).edition;
}

export async function position(query, signal) {
  return (await post("position", query, signal)).json();
}

/** The position as the text of a file. */
export async function record(query) {
  return (await (await post("record", query)).json()).text;
}

/** The answer to a "search" or to "advice". Aborting `signal` cancels it on the server too. */
export async function job(route, query, signal, report) {
  const response = await post(route, query, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let [pending, last] = ["", {}];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (pending + part.value).split("\n");
    pending = lines.pop();
    for (const line of lines) {
      last = JSON.parse(line);
      if (last.progress) report(last.progress);
    }
  }
  signal.throwIfAborted();
  if (!last.answer) throw new Error(last.error ?? "the server stopped before it had answered");
  return last.answer;
}

function post(route, query, signal) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(query);
  return answered(`api/${route}`, { method: "POST", headers, body, signal });
}

async function answered(address, options) {
  const response = await fetch(address, options).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Error("the server does not answer: is searchkit serve still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Error(refusal.cause ?? refusal.error), { choices: refusal.choices });
}
