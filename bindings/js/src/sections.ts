// The game's own state, and the hooks around saves and loads.

import { type Handlers, pointerTo, register, synchronous } from "./callbacks.js";
import {
  type Bytes,
  check,
  codeOf,
  copyIn,
  get,
  getAll,
  getBytes,
  getNames,
  room,
  run,
  scoped,
  structAt,
  structs,
  text,
} from "./calls.js";
import { type ErrorCode, numberOf, unless } from "./errors.js";
import { bytesAt, memory, wasm } from "./instance.js";
import { type Entity, LEVELS, type Level, SAVE_KINDS, type SaveKind } from "./options.js";
import { OfWorld } from "./owned.js";

export interface Section {
  /** A save with a higher one is refused. */
  version?: number;
  /** By which a part can pick it. */
  group?: string;
  /** Give both callbacks, or neither and use `set` and `get`. They run for saves, loads, snapshots and undo. */
  save?(level: Level): Bytes;
  /** Throwing refuses the load. */
  load?(bytes: Uint8Array, version: number): void;
  /** Runs right after the section has loaded, before the next one does. */
  afterLoad?(): void;
}

function restOf(reader: bigint): Uint8Array {
  const length = get("u32", (out) => wasm.tv_reader_get_remaining(reader, out));
  return scoped(() => {
    const buffer = room(length);
    check(wasm.tv_reader_get_raw(reader, buffer, length));
    return bytesAt(buffer, length).slice();
  });
}

export class Sections extends OfWorld {
  readonly #callbacks = new Map<string, Set<Handlers>>();

  /** Sections save and load in the order of these calls. Register them before the baseline is set. */
  register(id: string, section: Section): void {
    const keeper = new Set<Handlers>();
    const user = register(keeper, {
      tv_section_save_fn(writer, level) {
        const bytes = synchronous(section.save!(LEVELS[level]));
        run(() => wasm.tv_writer_put_raw(writer, ...copyIn(bytes)));
      },
      tv_section_load_fn: (reader, version) => section.load!(restOf(reader), version),
      tv_executor_fn: () => section.afterLoad!(),
    });
    const [save, load] = [
      section.save && pointerTo("tv_section_save_fn"),
      section.load && pointerTo("tv_section_load_fn"),
    ];
    const { version, group } = section;
    run(() =>
      wasm.tv_section_register(
        this.world,
        structs("tv_section_info", { id: text(id), group: text(group), save, load, user, version }),
      ),
    );
    this.#callbacks.set(id, keeper);
    if (section.afterLoad)
      run(() => wasm.tv_section_set_executor(this.world, text(id), pointerTo("tv_executor_fn"), user));
  }

  /** The bytes that it last saved or loaded stay. */
  unregister(id: string): void {
    run(() => wasm.tv_section_unregister(this.world, text(id)));
    this.#callbacks.delete(id);
  }

  get(id: string): { bytes: Uint8Array; version: number } | undefined {
    const read = () => {
      const version = room(4);
      const bytes = getBytes((...buffer) => wasm.tv_section_get(this.world, text(id), version, ...buffer));
      return { bytes, version: memory().getUint32(version, true) };
    };
    return unless("NOT_FOUND", () => scoped(read));
  }

  set(id: string, bytes: Bytes, version = 0): void {
    run(() => wasm.tv_section_set(this.world, text(id), version, ...copyIn(bytes)));
  }

  remove(id: string): void {
    run(() => wasm.tv_section_remove(this.world, text(id)));
  }

  list(): { id: string; version: number; isRegistered: boolean }[] {
    return getNames((out) => wasm.tv_section_list(this.world, out)).map((id) => {
      const [version, isRegistered] = getAll(["u32", "u8"], (...outs) =>
        wasm.tv_section_find(this.world, text(id), outs[0], outs[1]),
      );
      return { id, version, isRegistered: isRegistered !== 0 };
    });
  }
}

/** In the order of their bits. */
const MOMENTS = [
  "beforeSave",
  "afterSave",
  "beforeLoad",
  "afterLoad",
  "entitySave",
  "entityLoaded",
  "beforeSnapshot",
  "afterRestore",
] as const;
export type Moment = (typeof MOMENTS)[number];

export interface HookInfo {
  kind: SaveKind;
  /** After a save or a load that failed. */
  error?: ErrorCode;
  asNew: boolean;
  /** At the two moments of an entity. */
  entity: Entity;
}

/** Adds a hook, and gives the function that removes it. */
export function addHook(
  world: bigint,
  keeper: Set<Handlers>,
  moment: Moment,
  hook: (info: HookInfo) => void,
): () => void {
  const handlers: Handlers = {
    tv_hook_fn(pointer) {
      const { kind, status, as_new, entity } = structAt("tv_hook_info", pointer);
      return hook({ kind: SAVE_KINDS[kind], error: status ? codeOf(status) : undefined, asNew: as_new !== 0, entity });
    },
  };
  const callback = [pointerTo("tv_hook_fn"), register(keeper, handlers)] as const;
  run(() => wasm.tv_hook_add(world, 1 << numberOf(MOMENTS, moment), ...callback));
  return () => {
    if (keeper.delete(handlers)) run(() => wasm.tv_hook_remove(world, ...callback));
  };
}
