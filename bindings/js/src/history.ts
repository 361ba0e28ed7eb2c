// Undo, and the record of what happened to entities.

import { get, getAll, getList, run } from "./calls.js";
import { numberOf, unless } from "./errors.js";
import { wasm } from "./instance.js";
import type { Entity } from "./options.js";
import { OfWorld } from "./owned.js";

function hasStepped(step: () => number): boolean {
  return unless("END", () => (run(step), true)) ?? false;
}

export class History extends OfWorld {
  /** Remembers the whole state as the one to undo to. Call it before each move. */
  checkpoint(): void {
    run(() => wasm.tv_history_checkpoint(this.world));
  }

  /** Gives false if there is nothing to undo. */
  undo(): boolean {
    return hasStepped(() => wasm.tv_history_undo(this.world));
  }

  redo(): boolean {
    return hasStepped(() => wasm.tv_history_redo(this.world));
  }

  get counts(): { undo: number; redo: number } {
    const [undo, redo] = getAll(["u32", "u32"], (...outs) => wasm.tv_history_count(this.world, outs[0], outs[1]));
    return { undo, redo };
  }

  /** A new world keeps 20 checkpoints. */
  setLimit(limit: number): void {
    run(() => wasm.tv_history_set_limit(this.world, limit));
  }

  clear(): void {
    run(() => wasm.tv_history_clear(this.world));
  }
}

const LIVES = ["created", "destroyed"] as const;

export class Tracking extends OfWorld {
  /** Records changes to entities, and keeps those of the current tick and of this many before it. */
  setLimit(ticks: number): void {
    run(() => wasm.tv_tracking_set_limit(this.world, ticks));
  }

  advance(): void {
    run(() => wasm.tv_tracking_advance(this.world));
  }

  get tick(): number {
    return Number(get("u64", (out) => wasm.tv_tracking_get_tick(this.world, out)));
  }

  /** The entities to which this happened in the tick `since` or later. A type lists what happened to its components. */
  list(what: (typeof LIVES)[number], since: number): Entity[] {
    return getList("u64", (...buffer) =>
      wasm.tv_tracking_list(this.world, BigInt(since), numberOf(LIVES, what), 0n, ...buffer),
    );
  }
}
