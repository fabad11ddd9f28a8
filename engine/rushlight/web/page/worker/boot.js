// Downloads Python and the engine, and starts them.

const HOME = "/game";
// Pyodide's own list of packages is not shipped, since nothing is ever installed from it.
const NO_PACKAGES = { info: { abi_version: "2026_0" }, packages: {} };

/** @typedef {object} Disk
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string, data: Uint8Array, how: object) => void} writeFile
 */

export class DownloadFailed extends Error {}

/** @param {Settings} settings @param {string} base @param {(share: number) => void} report */
export async function boot(settings, base, report) {
  const runtime = new URL(settings.runtime, base).href;
  const scripts = Promise.all([
    script(`${runtime}pyodide.mjs`),
    script(`${runtime}pyodide.asm.mjs`),
  ]);
  const [[{ loadPyodide }], files] = await Promise.all([
    scripts,
    downloadAll(settings, base, report),
  ]);
  const engine = inflate([...files].find(([address]) => address.endsWith(".bin"))?.[1]);

  // Pyodide waits for ever on a failed fetch, and needs a type that some hosts do not give.
  self.fetch = async (address) => {
    const headers = { "Content-Type": "application/wasm" };
    return new Response(files.get(String(address)), { headers });
  };
  const loading = loadPyodide({
    indexURL: runtime,
    packageBaseUrl: runtime,
    lockFileContents: NO_PACKAGES,
    // The shelf is empty, and named so that nothing need look for it.
    env: { PYTHONPATH: HOME, RUSHLIGHT_HOME: "/shelf" },
    // Before Python starts, so that it finds web/startup.py.
    fsInit: async (/** @type {Disk} */ disk) => unpack(disk, await engine),
  });
  // A damaged engine must fail here, and not only inside Pyodide's start.
  const [python] = await Promise.all([loading, engine]);
  files.clear();
  python.FS.chdir(HOME);
  const driver = python.pyimport("rushlight.web.driver").Driver("edition.json");
  // Nothing made so far is ever freed, so the collector need never look at it.
  python.runPython("import gc; gc.freeze(); gc.enable()");
  return driver;
}

/** @param {string} address */
function script(address) {
  return import(address).catch(() => {
    throw new DownloadFailed(address);
  });
}

/** @param {Settings} settings @param {string} base @param {(share: number) => void} report */
async function downloadAll({ downloads }, base, report) {
  const total = Object.values(downloads).reduce((sum, size) => sum + size);
  /** @type {Map<string, Blob>} */
  const files = new Map();
  let received = 0;
  await Promise.all(
    Object.entries(downloads).map(async ([name, size]) => {
      const address = new URL(name, base).href;
      /** @param {RequestCache} cache */
      const attempt = (cache) =>
        download(address, size, cache, (more) => {
          received += more;
          report(Math.min(1, received / total));
        });
      // The second try goes past any cache that holds a bad copy.
      const file = (await attempt("default")) ?? (await attempt("reload"));
      if (!file) throw new DownloadFailed(address);
      files.set(address, file);
    }),
  );
  return files;
}

/** @param {string} address @param {number} size @param {RequestCache} cache
 * @param {(bytes: number) => void} count */
async function download(address, size, cache, count) {
  const chunks = [];
  try {
    const response = await fetch(address, { cache });
    const reader = response.ok ? response.body?.getReader() : undefined;
    for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
      chunks.push(read.value);
      count(read.value.length);
    }
  } catch {
    return undefined;
  }
  const file = new Blob(chunks);
  return file.size === size ? file : undefined;
}

/** @param {Blob | undefined} packed */
async function inflate(packed) {
  const stream = packed?.stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** The archive is a line of names and sizes, and then the files.
 * @param {Disk} disk @param {Uint8Array} archive */
function unpack(disk, archive) {
  let offset = archive.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(archive.subarray(0, offset)));
  const folders = new Set(index.map(([name]) => name.slice(0, name.lastIndexOf("/") + 1)));
  for (const folder of folders) disk.mkdirTree(`${HOME}/${folder}`);
  for (const [name, size] of index) {
    disk.writeFile(`${HOME}/${name}`, archive.subarray(offset, offset + size), { canOwn: true });
    offset += size;
  }
}
