// The rules that carry saves from one release of the maps to the next.

import { type Bytes, copyIn, get, getBytes, run, text } from "./calls.js";
import { wasm } from "./instance.js";
import { Owned } from "./owned.js";
import type { Snapshot } from "./snapshot.js";

/** Rules name things as the old release does. A floor or a layer of null stands for all. */
export class Update extends Owned {
  private constructor(create: (out: number) => number) {
    super(get("u64", create), wasm.tv_update_destroy);
  }

  /** From a record that `tilevault update` wrote. */
  static load(bytes: Bytes): Update {
    return new Update((out) => wasm.tv_update_load(...copyIn(bytes), out));
  }

  /** One with no rules yet. */
  static create(fromRelease: bigint, toRelease: bigint): Update {
    return new Update((out) => wasm.tv_update_create(fromRelease, toRelease, out));
  }

  save(): Uint8Array<ArrayBuffer> {
    return getBytes((...buffer) => wasm.tv_update_save(this.handle, ...buffer));
  }

  renameFloor(floor: string, newId: string): void {
    run(() => wasm.tv_update_rename_floor(this.handle, text(floor), text(newId)));
  }

  renameLayer(floor: string | null, layer: string, newName: string): void {
    run(() => wasm.tv_update_rename_layer(this.handle, text(floor), text(layer), text(newName)));
  }

  moveLayer(floor: string | null, z: number, newZ: number): void {
    run(() => wasm.tv_update_move_layer(this.handle, text(floor), z, newZ));
  }

  /** The old cell 0,0 is now at `x`,`y`. */
  shift(floor: string | null, layer: string | null, x: number, y: number): void {
    run(() => wasm.tv_update_shift(this.handle, text(floor), text(layer), x, y));
  }

  renumber(floor: string | null, layer: string | null, first: number, count: number, newFirst: number): void {
    run(() => wasm.tv_update_renumber(this.handle, text(floor), text(layer), first, count, newFirst));
  }

  /** With null, the entity is gone. */
  renameKey(key: string, newKey: string | null): void {
    run(() => wasm.tv_update_rename_key(this.handle, text(key), text(newKey)));
  }

  /** The bits that renumbering leaves alone. */
  setFlipMask(mask: number): void {
    run(() => wasm.tv_update_set_flip_mask(this.handle, mask));
  }

  /** Declares that each object without a rule keeps its key. */
  recordObjects(oldRelease: Snapshot, newRelease: Snapshot): void {
    run(() => wasm.tv_update_record_objects(this.handle, oldRelease.handle, newRelease.handle));
  }

  /** Lets loads report conflicts. Call it after the last rule. */
  recordReleases(oldRelease: Snapshot, newRelease: Snapshot): void {
    run(() => wasm.tv_update_record_releases(this.handle, oldRelease.handle, newRelease.handle));
  }
}
