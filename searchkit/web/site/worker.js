// Runs the handlers under Pyodide. Its first message holds the files, and each other a request.

import site from "./site.js";

const FOLDER = "/site";
const [SIGALRM, TICK_MILLISECONDS, POLLS_PER_CLOCK] = [14, 100, 16];

let browser;

self.onmessage = async ({ data: { files, route, body } }) => {
  try {
    if (files) {
      browser = await start(files);
      postMessage("{}");
    } else browser.answer(route, body);
  } catch (error) {
    const what = files ? `Python could not be loaded from ${site.pyodide}` : "Python has failed";
    postMessage(JSON.stringify({ error: `${what}: ${error.message}`, isFatal: true }));
  }
};

async function start(files) {
  const [pyodide, archive] = await Promise.all([load(), download("python.zip")]);
  pyodide.unpackArchive(archive, "zip", { extractDir: FOLDER });
  pyodide.pyimport("sys").path.append(FOLDER);
  pyodide.FS.chdir(FOLDER);
  for (const [name, text] of Object.entries(files)) {
    pyodide.FS.mkdirTree(`${FOLDER}/${name}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(name, text);
    if (name.startsWith("own-"))
      await pyodide.loadPackagesFromImports(text, { errorCallback: console.warn });
  }
  const { Browser } = pyodide.pyimport("searchkit.web.browser");
  const memory = () => pyodide._module.HEAPU8.length;
  const post = (line) => postMessage(line);
  pyodide.setInterruptBuffer(timer());
  return Browser(site.specs, site.className, Object.keys(files), post, memory);
}

async function load() {
  const indexURL = new URL(site.pyodide, location).href;
  const module = (name) => import(`${indexURL}${name}.${site.pyodideSuffix}`);
  const [{ loadPyodide }, core] = await Promise.all([module("pyodide"), module("pyodide.asm")]);
  // With one seed for hashes, every worker lists a set of actions in the same order.
  const env = { PYTHONHASHSEED: "1", PYTHONDONTWRITEBYTECODE: "1" };
  return loadPyodide({ indexURL, createPyodideModule: core.default, env, stdin: () => null });
}

async function download(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`the site has no ${name}`);
  return response.arrayBuffer();
}

/**
 * Python polls this for a signal, and gets one at each tick. It stands in for shared memory,
 * which a browser allows only with headers that a plain file host does not send.
 */
function timer() {
  let [polls, due] = [0, 0];
  return {
    get 0() {
      if (++polls % POLLS_PER_CLOCK || performance.now() < due) return 0;
      due = performance.now() + TICK_MILLISECONDS;
      return SIGALRM;
    },
    set 0(_) {},
  };
}
