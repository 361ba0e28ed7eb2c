// A folder of slots in IndexedDB. The library works on a copy in memory, and one transaction reads that and writes it back.

import { TilevaultError } from "./errors.js";
import { type Files, fileError, withFiles } from "./files.js";

const TABLE = "files";

interface StoredFile {
  bytes: Uint8Array;
  /** It tells one write of a file from another. */
  stamp: number;
}

export class FilesInMemory implements Files {
  readonly changed = new Set<string>();

  /** A file that the work cannot need is listed, but undefined. */
  constructor(readonly files: Map<string, StoredFile | undefined>) {}

  #find(path: string): StoredFile {
    const found = this.files.get(nameOf(path));
    if (!found) throw fileError(this.files.has(nameOf(path)) ? "EIO" : "ENOENT", "there is no such file");
    return found;
  }

  read(path: string, limit: number) {
    const { bytes } = this.#find(path);
    return { bytes: bytes.subarray(0, limit), length: bytes.length };
  }

  create(path: string, bytes: Uint8Array): void {
    this.files.set(nameOf(path), { bytes: bytes.slice(), stamp: Math.random() });
    this.changed.add(nameOf(path));
  }

  rename(path: string, to: string): void {
    this.files.set(nameOf(to), this.#find(path));
    this.changed.add(nameOf(to));
    this.remove(path);
  }

  remove(path: string): void {
    if (!this.files.delete(nameOf(path))) throw fileError("ENOENT", "there is no such file");
    this.changed.add(nameOf(path));
  }

  list = () => [...this.files.keys()];
  locate = (path: string) => path;
  createFolder(): void {}
  syncFolder(): void {}
  lock(): void {}
  unlock(): void {}
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function failure(cause: DOMException | null): TilevaultError {
  const code = cause?.name === "QuotaExceededError" ? "DISK_FULL" : "IO";
  return new TilevaultError(code, `IndexedDB failed, and holds what it did before: ${cause?.name} ${cause?.message}`, {
    cause,
  });
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(failure(request.error));
  });
}

export async function openDatabase(name: string): Promise<IDBDatabase> {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
  const database = await resultOf(request);
  database.onversionchange = () => database.close();
  if (database.objectStoreNames.contains(TABLE)) return database;
  database.close();
  throw new TilevaultError("WRONG_TYPE", `the database ${JSON.stringify(name)} holds something else than slots`);
}

/** Runs `work` on the files that `isNeeded` picks. The promise resolves once all its changes are safe, or none is made. */
export async function inTransaction<T>(
  database: IDBDatabase,
  mode: IDBTransactionMode,
  isNeeded: (file: string) => boolean,
  work: (files: FilesInMemory) => T,
): Promise<T> {
  const transaction = database.transaction(TABLE, mode, { durability: "strict" });
  const table = transaction.objectStore(TABLE);
  const ended = new Promise<DOMException | null | undefined>((resolve) => {
    transaction.oncomplete = () => resolve(undefined);
    transaction.onabort = () => resolve(transaction.error);
  });
  const names = (await resultOf(table.getAllKeys())) as string[];
  const entry = async (name: string) =>
    [name, isNeeded(name) ? await resultOf<StoredFile>(table.get(name)) : undefined] as const;
  const folder = new FilesInMemory(new Map(await Promise.all(names.map(entry))));
  const result = withFiles(folder, () => work(folder));
  try {
    for (const name of folder.changed) {
      if (folder.files.has(name)) table.put(folder.files.get(name), name);
      else table.delete(name);
    }
  } catch (error) {
    transaction.abort();
    throw failure(error as DOMException);
  }
  const error = await ended;
  if (error !== undefined) throw failure(error);
  return result;
}
