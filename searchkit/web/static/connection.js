// The way to the handlers: HTTP, to the server. An exported page has another file in place of this.

const LARGE_REPLY = 500_000;

/** The reply to a request. `report(progress)` is called for each line that comes before it. */
export async function send(route, query, signal, report) {
  const headers = { "Content-Type": "application/json" };
  const options = query ? { method: "POST", headers, body: JSON.stringify(query) } : {};
  const response = await fetch(`api/${route}`, { ...options, signal }).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Error("the server does not answer: is searchkit serve still running?");
  });
  if (!response.ok) return response.json().catch(() => ({ error: response.statusText }));
  let reply = { error: "the server stopped before it had answered" };
  for await (const line of linesOf(response)) {
    const message = JSON.parse(line);
    // Reading a large reply and drawing it are both slow, so the page has a turn between them.
    if (line.length > LARGE_REPLY) await new Promise((resume) => setTimeout(resume));
    if (message.progress) report(message.progress);
    else reply = message;
  }
  return reply;
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = part.value.split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop();
    yield* lines;
  }
}
