// The live state of a game.

import { type Handlers, written } from "./callbacks.js";
import { type Bytes, copyIn, get, run, text } from "./calls.js";
import { Contents } from "./contents.js";
import { Chunks, Clusters } from "./entities.js";
import { Floor } from "./floor.js";
import { History, Tracking } from "./history.js";
import { wasm } from "./instance.js";
import { type LoadOptions, type SaveOptions, loadArguments, saveArguments } from "./options.js";
import { TV_SEAL_ALLOW_UNSEALED } from "./raw.js";
import type { Replay } from "./replays.js";
import { Report } from "./reports.js";
import { type HookInfo, type Moment, Sections, addHook } from "./sections.js";
import { Snapshot } from "./snapshot.js";
import { Types } from "./types.js";
import type { Update } from "./update.js";

/** Floors, variables, entities and the game's own sections. A call that fails throws, and changes nothing. */
export class World extends Contents {
  readonly types = new Types(this);
  readonly clusters = new Clusters(this);
  readonly chunks = new Chunks(this);
  readonly sections = new Sections(this);
  readonly history = new History(this);
  readonly tracking = new Tracking(this);
  readonly #hooks = new Set<Handlers>();

  constructor() {
    super(
      get("u64", (out) => wasm.tv_world_create(out)),
      wasm.tv_world_destroy,
    );
  }

  createFloor(id: string): Floor {
    return new Floor(
      this,
      get("u64", (out) => wasm.tv_floor_create(this.handle, text(id), out)),
    );
  }

  /** Makes a floor what the baseline has, but not its entities. */
  revertFloor(id: string): void {
    run(() => wasm.tv_floor_revert(this.handle, text(id)));
  }

  /** Loads the maps from `tilevault pack`, and makes them the baseline. */
  loadBaseline(bytes: Bytes): void {
    run(() => wasm.tv_world_load_baseline(this.handle, ...copyIn(bytes)));
  }

  /** Sets the game as shipped, from which saves then hold only the differences. By default that is the world as it is. */
  setBaseline(snapshot?: Snapshot): void {
    const baseline = snapshot ?? this.snapshot();
    try {
      run(() => wasm.tv_world_set_baseline(this.handle, baseline.handle));
    } finally {
      if (!snapshot) baseline.dispose();
    }
  }

  /** Starts a new game. */
  reset(): void {
    run(() => wasm.tv_world_reset(this.handle));
  }

  /** Equal states have equal hashes, on every platform and in every language. */
  get hash(): bigint {
    return get("u64", (out) => wasm.tv_world_get_hash(this.handle, out));
  }

  /** The number that names the baseline's maps. */
  get release(): bigint {
    return get("u64", (out) => wasm.tv_world_get_release(this.handle, out));
  }

  /** It copies no tiles and no entities. */
  snapshot(): Snapshot {
    return new Snapshot(get("u64", (out) => wasm.tv_snapshot_take(this.handle, out)));
  }

  restore(snapshot: Snapshot): void {
    run(() => wasm.tv_world_restore(this.handle, snapshot.handle));
  }

  save(options?: SaveOptions): Uint8Array<ArrayBuffer> {
    return written((...write) => wasm.tv_world_save_to(this.handle, ...saveArguments(options), ...write));
  }

  load(bytes: Bytes, options?: LoadOptions): Report {
    return new Report(
      get("u64", (out) => wasm.tv_world_load(this.handle, ...copyIn(bytes), loadArguments(options), out)),
    );
  }

  /** In any other state than the patch starts from, it fails with "OUT_OF_SYNC". */
  applyPatch(bytes: Bytes, options?: LoadOptions): void {
    run(() => wasm.tv_world_apply_patch(this.handle, ...copyIn(bytes), loadArguments(options)));
  }

  /** Makes the world what a recorded game was at a step. */
  seekReplay(replay: Replay, step: number): void {
    run(() => wasm.tv_world_seek_replay(this.handle, replay.handle, BigInt(step)));
  }

  /** Encrypts and authenticates later saves with a key of 32 bytes. A key inside a web page is easy to find. */
  setSealKey(key: Bytes | null, { allowUnsealed = false } = {}): void {
    run(() => {
      const [pointer, length] = key ? copyIn(key) : [0, 0];
      return wasm.tv_world_set_seal_key(this.handle, pointer, length, allowUnsealed ? TV_SEAL_ALLOW_UNSEALED : 0);
    });
  }

  /** Later loads follow it from the save's release towards the baseline's. */
  addUpdate(update: Update): void {
    run(() => wasm.tv_world_add_update(this.handle, update.handle));
  }

  /** The edits that have no place in this release, and that saves carry along. */
  listAside(): Report {
    return new Report(get("u64", (out) => wasm.tv_world_list_aside(this.handle, out)));
  }

  /** Discards for good what is set aside, or only the edits to one floor. */
  discardAside(floor?: string): void {
    run(() => wasm.tv_world_discard_aside(this.handle, text(floor)));
  }

  /** Runs `hook` at a moment of each save or load. It gives the function that removes the hook. */
  on(moment: Moment, hook: (info: HookInfo) => void): () => void {
    return addHook(this.handle, this.#hooks, moment, hook);
  }
}
