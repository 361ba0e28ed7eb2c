// Recording a game, and playing it back.

import { type Handlers, pointerTo, register, written } from "./callbacks.js";
import { type Bytes, copyIn, get, getBytes, getStruct, run } from "./calls.js";
import { unless } from "./errors.js";
import { bytesAt, wasm } from "./instance.js";
import { type Level, type LoadOptions, loadArguments, saveArguments } from "./options.js";
import { Owned } from "./owned.js";
import type { Snapshot } from "./snapshot.js";

export interface RecorderOptions {
  level?: Level;
  /** The replay then plays without the baseline. */
  standalone?: boolean;
}

export class Recorder extends Owned {
  readonly #callbacks: Set<Handlers>;

  /** It keeps this many of the last steps for `save`, or hands each to a function. The replay is then all of them end to end. */
  constructor(destination: number | ((bytes: Uint8Array) => void), options?: RecorderOptions) {
    const callbacks = new Set<Handlers>();
    const create = (out: number) => {
      if (typeof destination === "number") return wasm.tv_recorder_create(...saveArguments(options), destination, out);
      const user = register(callbacks, {
        tv_write_fn: (pointer, length) => destination(bytesAt(pointer, length).slice()),
      });
      return wasm.tv_recorder_create_to(...saveArguments(options), pointerTo("tv_write_fn"), user, out);
    };
    super(get("u64", create), wasm.tv_recorder_destroy);
    this.#callbacks = callbacks;
  }

  /** Adds a step, with any bytes of the game's own, such as its input. */
  add(snapshot: Snapshot, data: Bytes = new Uint8Array()): void {
    run(() => wasm.tv_recorder_add(this.handle, snapshot.handle, ...copyIn(data)));
  }

  save(): Uint8Array<ArrayBuffer> {
    return written((...write) => wasm.tv_recorder_save_to(this.handle, ...write));
  }

  override dispose(): void {
    super.dispose();
    this.#callbacks.clear();
  }
}

export class Replay extends Owned {
  readonly firstStep: number;
  readonly lastStep: number;
  readonly needsBaseline: boolean;
  /** Those after the last whole step, if it is cut short or damaged. */
  readonly unreadBytes: number;

  /** The world only lends its seal key. */
  constructor(world: { handle: bigint }, bytes: Bytes, options?: LoadOptions) {
    super(
      get("u64", (out) => wasm.tv_replay_load(world.handle, ...copyIn(bytes), loadArguments(options), out)),
      wasm.tv_replay_destroy,
    );
    const info = getStruct("tv_replay_info", (out) => wasm.tv_replay_get_info(this.handle, out));
    [this.firstStep, this.lastStep, this.unreadBytes] = [info.first_step, info.last_step, info.unread_bytes].map(
      Number,
    );
    this.needsBaseline = info.needs_baseline !== 0;
  }

  /** The game's own bytes of a step. */
  dataAt(step: number): Uint8Array {
    return getBytes((...buffer) => wasm.tv_replay_get_data(this.handle, BigInt(step), ...buffer));
  }

  /** The first step at which two replays have different states. */
  findDifference(other: Replay): number | undefined {
    return unless("NOT_FOUND", () =>
      Number(get("u64", (out) => wasm.tv_replay_find_difference(this.handle, other.handle, out))),
    );
  }
}
