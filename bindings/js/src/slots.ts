// Named saves with a backup, in a folder or in IndexedDB.

import { get, run, text } from "./calls.js";
import { TilevaultError, unless } from "./errors.js";
import { withFiles } from "./files.js";
import { type FilesInMemory, inTransaction, openDatabase } from "./indexed-db.js";
import { wasm } from "./instance.js";
import { nodeFiles, nodeFs } from "./node-files.js";
import { type LoadOptions, type SaveOptions, loadArguments, saveArguments } from "./options.js";
import { Report, type SaveInfo, catalog } from "./reports.js";
import { Snapshot } from "./snapshot.js";
import type { World } from "./world.js";

export interface SlotOptions extends SaveOptions {
  /** In IndexedDB: saves even if another tab has written the slot since this one loaded or saved it. */
  overwrite?: boolean;
}

/** Each slot keeps its last intact save as a backup. A save that this game cannot read is kept as "NAME (kept 1)". */
export interface Slots extends Disposable {
  /** Saves the state that the world has at the time of the call. */
  save(source: World | Snapshot, name: string, options?: SlotOptions): Promise<void>;
  /** A damaged slot falls back to its backup, and the report says so. It gives undefined if there is no such slot. */
  load(world: World, name: string, options?: LoadOptions): Promise<Report | undefined>;
  list(): Promise<SaveInfo[]>;
  /** Deletes a slot and its backup. */
  delete(name: string): Promise<void>;
  dispose(): void;
}

/** In Node, opens the slots in the folder of this name. Elsewhere it is the name of a database in IndexedDB. */
export async function openSlots(name: string): Promise<Slots> {
  const hasFolders = nodeFs() || typeof indexedDB === "undefined";
  return hasFolders ? new FolderSlots(name) : new DatabaseSlots(await openDatabase(name));
}

function save(source: World | Snapshot, folder: string, name: string, options: SaveOptions): void {
  // WebAssembly has no clock.
  const details = { ...options.details, time: options.details?.time ?? new Date() };
  const call = source instanceof Snapshot ? wasm.tv_snapshot_save_slot : wasm.tv_world_save_slot;
  run(() => call(source.handle, ...saveArguments({ ...options, details }), text(folder), text(name)));
}

function load(world: World, folder: string, name: string, options?: LoadOptions): Report | undefined {
  const call = (out: number) =>
    wasm.tv_world_load_slot(world.handle, text(folder), text(name), loadArguments(options), out);
  try {
    return new Report(get("u64", call));
  } catch (error) {
    // A callback of the game may fail with the same code, and that must not pass for a new game.
    const isAbsent =
      error instanceof TilevaultError && error.code === "NOT_FOUND" && !list(folder).some((slot) => slot.name === name);
    if (isAbsent) return undefined;
    throw error;
  }
}

function list(folder: string): SaveInfo[] {
  return catalog((out) => wasm.tv_slot_list(text(folder), out));
}

function remove(folder: string, name: string): void {
  unless("NOT_FOUND", () => run(() => wasm.tv_slot_delete(text(folder), text(name))));
}

class FolderSlots implements Slots {
  readonly #files = nodeFiles();
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = this.#files.locate(folder);
  }

  async save(source: World | Snapshot, name: string, options: SaveOptions = {}) {
    withFiles(this.#files, () => save(source, this.#folder, name, options));
  }

  async load(world: World, name: string, options?: LoadOptions) {
    return withFiles(this.#files, () => load(world, this.#folder, name, options));
  }

  async list() {
    return withFiles(this.#files, () => list(this.#folder));
  }

  async delete(name: string) {
    withFiles(this.#files, () => remove(this.#folder, name));
  }

  dispose(): void {}
  [Symbol.dispose](): void {}
}

const FOLDER = "slots";

/** The slot that a file belongs to. The library writes some characters of its name as `%XX`. */
function slotOf(file: string): string {
  return decodeURIComponent(file.replace(/\.tvs(\.bak)?$/, ""));
}

function stampOf(folder: FilesInMemory, name: string): number | undefined {
  return [...folder.files].find(([file]) => file.endsWith(".tvs") && slotOf(file) === name)?.[1]?.stamp;
}

class DatabaseSlots implements Slots {
  /** For each slot that was loaded or saved here, the stamp of its file then. */
  readonly #seen = new Map<string, number | undefined>();
  /** Calls take turns, so that each knows what the one before it has seen. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly database: IDBDatabase) {}

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {});
    return result;
  }

  /** Works on one slot, and remembers what it holds afterwards. */
  #onSlot<T>(name: string, mode: IDBTransactionMode, work: (folder: FilesInMemory) => T, remembers = true): Promise<T> {
    const isNeeded = (file: string) => slotOf(file) === name || (mode === "readwrite" && file.includes(" (kept "));
    return this.#inTurn(async () => {
      const [result, stamp] = await inTransaction(
        this.database,
        mode,
        isNeeded,
        (folder) => [work(folder), stampOf(folder, name)] as const,
      );
      if (remembers) this.#seen.set(name, stamp);
      return result;
    });
  }

  async save(source: World | Snapshot, name: string, options: SlotOptions = {}) {
    // The game goes on while the transaction starts.
    const snapshot = source instanceof Snapshot ? source : source.snapshot();
    try {
      await this.#onSlot(name, "readwrite", (folder) => {
        const stamp = stampOf(folder, name);
        if (!options.overwrite && this.#seen.has(name) && stamp !== undefined && stamp !== this.#seen.get(name)) {
          const advice = "load it again, save under another name, or pass overwrite";
          throw new TilevaultError(
            "CONFLICT",
            `another tab has saved slot ${JSON.stringify(name)} meanwhile; ${advice}`,
          );
        }
        save(snapshot, FOLDER, name, options);
      });
    } finally {
      if (snapshot !== source) snapshot.dispose();
    }
  }

  load(world: World, name: string, options?: LoadOptions) {
    return this.#onSlot(name, "readonly", () => load(world, FOLDER, name, options), !options?.preview);
  }

  list() {
    return this.#inTurn(() =>
      inTransaction(
        this.database,
        "readonly",
        () => true,
        () => list(FOLDER),
      ),
    );
  }

  delete(name: string) {
    return this.#onSlot(name, "readwrite", () => remove(FOLDER, name));
  }

  dispose(): void {
    void this.#turn.then(() => this.database.close());
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
