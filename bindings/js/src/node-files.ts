// Files on a disk, through Node.

import { type Files, fileError } from "./files.js";

/** As long as the library waits for another writer elsewhere. */
const LOCK_WAIT_MS = 4000;
/** No save takes this long, so the lock's owner is gone even if another process has its number now. */
const STALE_LOCK_MS = 60_000;

/** Node's module. It is not imported, so that a bundler for the browser has nothing to resolve. */
export function nodeFs(): typeof import("node:fs") | undefined {
  return globalThis.process?.getBuiltinModule?.("fs");
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

export function nodeFiles(): Files {
  if (!nodeFs()) throw new Error("slots need IndexedDB, or Node 20.16 or later");
  const [fs, paths] = [nodeFs()!, process.getBuiltinModule("path")];
  const lockOf = (path: string) => `${path}.pid`;

  function opened<T>(path: string, flags: string, work: (file: number) => T): T {
    const file = fs.openSync(path, flags);
    try {
      return work(file);
    } finally {
      fs.closeSync(file);
    }
  }

  function isAbandoned(lock: string): boolean {
    try {
      const [owner, age] = [Number(fs.readFileSync(lock, "utf8")), Date.now() - fs.statSync(lock).mtimeMs];
      // The signal 0 only asks whether the process is there. A lock with no owner is still being written.
      if (owner > 0) process.kill(owner, 0);
      return age > STALE_LOCK_MS;
    } catch (error) {
      return codeOf(error) === "ESRCH";
    }
  }

  return {
    read: (path, limit) =>
      opened(path, "r", (file) => {
        const length = fs.fstatSync(file).size;
        if (length <= limit) return { bytes: fs.readFileSync(file), length };
        const bytes = new Uint8Array(limit);
        return { bytes: bytes.subarray(0, fs.readSync(file, bytes)), length };
      }),
    create: (path, bytes) =>
      opened(path, "wx", (file) => {
        fs.writeFileSync(file, bytes);
        fs.fsyncSync(file);
      }),
    rename: (path, to) => fs.renameSync(path, to),
    remove: (path) => fs.unlinkSync(path),
    createFolder: (path) => void fs.mkdirSync(path),
    syncFolder(path) {
      // Windows cannot open a folder to sync it.
      if (process.platform !== "win32") opened(path, "r", fs.fsyncSync);
    },
    list: (folder) => fs.readdirSync(folder),
    // The library takes only `/` for a separator.
    locate: (path) => (fs.existsSync(path) ? fs.realpathSync(path) : paths.resolve(path)).split(paths.sep).join("/"),
    // Node has no locks that the system frees, so this is a file with its owner's number.
    lock(path) {
      for (const deadline = Date.now() + LOCK_WAIT_MS; Date.now() < deadline;) {
        try {
          return fs.writeFileSync(lockOf(path), String(process.pid), { flag: "wx" });
        } catch (error) {
          if (codeOf(error) !== "EEXIST") throw error;
        }
        if (isAbandoned(lockOf(path))) fs.rmSync(lockOf(path), { force: true });
        else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
      }
      throw fileError("EBUSY", "it is locked");
    },
    unlock: (path) => fs.unlinkSync(lockOf(path)),
  };
}
