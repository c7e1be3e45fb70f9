// The copy button of a ">>>" example gives the code alone, without the prompts and the output.
for (const block of document.querySelectorAll(".language-pycon")) {
  const lines = block.querySelector("code").textContent.split("\n");
  const statements = [];
  let inStatement = false;
  for (const line of lines) {
    const [, prompt, code] = line.match(/^(>>>|\.\.\.)(?: |$)(.*)/) ?? [];
    if (prompt === ">>>") statements.push([code]);
    else if (prompt && inStatement) statements.at(-1).push(code);
    inStatement = prompt === ">>>" || (inStatement && prompt === "...");
  }
  // At Python's prompt, a statement of several lines ends with an empty one.
  block.dataset.copy = statements
    .map((statement) => statement.join("\n") + (statement.length > 1 ? "\n" : ""))
    .join("\n");
}
