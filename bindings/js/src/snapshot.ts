// Snapshots, and what differs between two.

import { written } from "./callbacks.js";
import { borrowing, each, get, getStruct, textAt } from "./calls.js";
import { View } from "./contents.js";
import { wasm } from "./instance.js";
import { type Rect, type SaveOptions, saveArguments } from "./options.js";
import { Owned } from "./owned.js";
import { TV_CHANGE_FLOOR_ADDED, TV_SAVE_CATCH_UP } from "./raw.js";

const CHANGE_KINDS = [
  "floorAdded",
  "floorRemoved",
  "background",
  "active",
  "tilesets",
  "layerAdded",
  "layerRemoved",
  "layerResized",
  "layerRenamed",
  "cells",
] as const;

/** Something to redraw. The fields that its kind has no use for are 0. */
export interface Change extends Rect {
  kind: (typeof CHANGE_KINDS)[number];
  floor: string;
  z: number;
}

/** A world as it was. It never changes, shares its storage with the world, and outlives it. */
export class Snapshot extends Owned {
  /** @internal */
  constructor(handle: bigint) {
    super(handle, wasm.tv_snapshot_destroy);
  }

  get hash(): bigint {
    return get("u64", (out) => wasm.tv_snapshot_get_hash(this.handle, out));
  }

  /** The release that its maps would be as a baseline. */
  get release(): bigint {
    return get("u64", (out) => wasm.tv_snapshot_get_release(this.handle, out));
  }

  view(): View {
    return new View(this);
  }

  save(options?: SaveOptions): Uint8Array<ArrayBuffer> {
    return written((...write) => wasm.tv_snapshot_save_to(this.handle, ...saveArguments(options), ...write));
  }

  /** What a renderer has to redraw to get from here to another snapshot, or to a world as it is now. */
  changesTo(other: Snapshot | { handle: bigint }): Change[] {
    const create = other instanceof Snapshot ? wasm.tv_changes_create : wasm.tv_changes_create_since;
    return borrowing(
      (out) => create(this.handle, other.handle, out),
      wasm.tv_changes_destroy,
      (changes) =>
        each(
          (out) => wasm.tv_changes_count(changes, out),
          (index) => {
            const { kind, floor, z, x, y, width, height } = getStruct("tv_change", (out) =>
              wasm.tv_changes_get(changes, index, out),
            );
            return { kind: CHANGE_KINDS[kind - TV_CHANGE_FLOOR_ADDED], floor: textAt(floor), z, x, y, width, height };
          },
        ),
    );
  }

  /** The bytes that take a world from this state to another, for `World.applyPatch`. */
  patchTo(other: Snapshot, options?: SaveOptions): Uint8Array<ArrayBuffer> {
    return written((...write) => wasm.tv_patch_save_to(this.handle, other.handle, ...saveArguments(options), ...write));
  }

  /** A patch that leads here from any state, for a player who joins or has lost a packet. */
  catchUpPatch(options?: SaveOptions): Uint8Array<ArrayBuffer> {
    return written((...write) =>
      wasm.tv_patch_save_to(0n, this.handle, ...saveArguments(options, TV_SAVE_CATCH_UP), ...write),
    );
  }
}
