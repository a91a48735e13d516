// Runs the application under Pyodide in a published site, with its home folder in IndexedDB.

const site = new URL("..", location.href);
const HOME = `/fleetforge-${encodeURIComponent(site.pathname).replaceAll("%", "_")}`;
const ARCHIVES = ["libraries.xz", "program.xz", "cards.zip"];
const UNPACK = `
import io, lzma, pathlib, sys, zipfile
libraries, program = pathlib.Path("/libraries.xz"), pathlib.Path("/program.xz")
pathlib.Path("/libraries.zip").write_bytes(lzma.decompress(libraries.read_bytes()))
zipfile.ZipFile(io.BytesIO(lzma.decompress(program.read_bytes()))).extractall("/program")
sys.path[:0] = "/program", "/libraries.zip"
`;

async function download(name) {
  const response = await fetch(new URL(`runtime/${name}`, site));
  if (!response.ok) throw new Error(`${name} is missing from the site`);
  return new Uint8Array(await response.arrayBuffer());
}

async function start() {
  const archives = Promise.all(ARCHIVES.map(download));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import("../runtime/pyodide.js"),
    import("../runtime/pyodide.asm.js"),
  ]);
  const python = await loadPyodide({
    indexURL: new URL("runtime/", site).href,
    createPyodideModule,
    env: { FLEETFORGE_HOME: HOME, PYDANTIC_DISABLE_PLUGINS: "1" },
  });
  const { FS } = python;
  for (const [at, content] of (await archives).entries()) FS.writeFile(`/${ARCHIVES[at]}`, content);
  postMessage("downloaded");
  FS.mkdir(HOME);
  FS.mount(FS.filesystems.IDBFS, {}, HOME);
  python.runPython(UNPACK);
  const sync = (isReading) =>
    new Promise((resolve, reject) => {
      FS.syncfs(isReading, (error) => (error ? reject(error) : resolve()));
    });
  const { BrowserApp } = python.pyimport("fleetforge.web.in_browser");
  const app = await alone(sync, true, () => BrowserApp("/cards.zip"));
  return { app, sync };
}

// Every link from the camera opens another tab. Each reads what the others stored before it
// writes, or it would delete their lists.
function alone(sync, writes, job) {
  const run = async () => {
    await sync(true);
    const result = job();
    if (writes) await sync(false);
    return result;
  };
  return navigator.locks ? navigator.locks.request(HOME, run) : run();
}

const started = start();

self.onmessage = async ({ data: { address, method, headers, body }, ports: [port] }) => {
  try {
    const { app, sync } = await started;
    const answer = await alone(sync, method === "POST", () =>
      app.answer(method, address, JSON.stringify(headers), body),
    );
    const [status, sent, content] = answer.toJs();
    answer.destroy();
    port.postMessage({ status, headers: sent, body: content });
  } catch (error) {
    console.error(error);
    const cause = String(error?.message ?? error)
      .trim()
      .split("\n")
      .at(-1);
    port.postMessage({
      failure: `fleetforge cannot run or store lists here (${cause}). Reload with a signal.`,
    });
  }
};
