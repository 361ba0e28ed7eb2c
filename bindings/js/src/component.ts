// The components and the events of one type.

import { copyIn, get, getBytes, getFlag, getList, numbers, numbersAt, room, run, scoped, text } from "./calls.js";
import { numberOf, unless } from "./errors.js";
import { type Codec, joined } from "./fields.js";
import { wasm } from "./instance.js";
import type { Entity } from "./options.js";
import { TV_TRACK_ADDED } from "./raw.js";

const CHANGES = ["added", "changed", "removed"] as const;

/** A type as it is registered on one world. It takes values of the type `In`, and gives them as `Out`. */
export class ComponentType<In, Out = In> {
  /** @internal */
  constructor(
    readonly world: { handle: bigint },
    readonly key: string,
    readonly handle: bigint,
    /** @internal */
    readonly codec: Codec<In, Out>,
  ) {}

  /** A copy of an entity's component, if it has one. */
  get(entity: Entity): Out | undefined {
    return unless("NOT_FOUND", () =>
      this.codec.decode(getBytes((...buffer) => wasm.tv_component_get(this.handle, entity, ...buffer))),
    );
  }

  set(entity: Entity, value: In): void {
    run(() => wasm.tv_component_set(this.handle, entity, ...copyIn(this.codec.encode(value))));
  }

  /** Changes some fields, and keeps the others. */
  update(entity: Entity, changes: Out extends unknown[] | Uint8Array | true ? never : Partial<Out>): void {
    this.set(entity, { ...this.get(entity), ...changes } as In);
  }

  /** The generator's value, on an entity that was supplied. That is no edit. */
  supply(entity: Entity, value: In): void {
    run(() => wasm.tv_component_supply(this.handle, entity, ...copyIn(this.codec.encode(value))));
  }

  has(entity: Entity): boolean {
    return getFlag((out) => wasm.tv_component_exists(this.handle, entity, out));
  }

  remove(entity: Entity): void {
    run(() => wasm.tv_component_remove(this.handle, entity));
  }

  isEnabled(entity: Entity): boolean {
    return getFlag((out) => wasm.tv_component_get_enabled(this.handle, entity, out));
  }

  setEnabled(entity: Entity, isEnabled: boolean): void {
    run(() => wasm.tv_component_set_enabled(this.handle, entity, Number(isEnabled)));
  }

  /** Those that have the component, in one cluster or in all. */
  entities(cluster?: string): Entity[] {
    return getList("u64", (...buffer) => wasm.tv_column_list(this.handle, text(cluster), ...buffer));
  }

  /** All must have the component. */
  getMany(entities: ArrayLike<Entity>): Out[] {
    return scoped(() => {
      const [listed, sizes] = [numbers("u64", entities), room(4 * entities.length)];
      const bytes = getBytes((...buffer) => wasm.tv_column_read_packed(this.handle, ...listed, sizes, ...buffer));
      let end = 0;
      return numbersAt("u32", sizes, entities.length).map((size) =>
        this.codec.decode(bytes.subarray(end, (end += size))),
      );
    });
  }

  /** Sets all or none. */
  setMany(entities: ArrayLike<Entity>, values: readonly In[]): void {
    if (entities.length !== values.length)
      throw new RangeError(`${entities.length} entities have ${values.length} values`);
    const encoded = values.map((value) => this.codec.encode(value));
    const sizes = encoded.map((value) => value.length);
    run(() =>
      wasm.tv_column_write_packed(
        this.handle,
        ...numbers("u64", entities),
        numbers("u32", sizes)[0],
        ...copyIn(joined(encoded)),
      ),
    );
  }

  removeMany(entities: ArrayLike<Entity>): void {
    run(() => wasm.tv_column_remove(this.handle, ...numbers("u64", entities)));
  }

  /** The entities to which this happened in the tick `since` or later, while the world tracks changes. */
  tracked(what: (typeof CHANGES)[number], since: number): Entity[] {
    const number = numberOf(CHANGES, what, TV_TRACK_ADDED);
    return getList("u64", (...buffer) =>
      wasm.tv_tracking_list(this.world.handle, BigInt(since), number, this.handle, ...buffer),
    );
  }

  /** Sends an event, which is saved until every receiver has read it. */
  send(event: In): void {
    run(() => wasm.tv_event_send(this.handle, ...copyIn(this.codec.encode(event))));
  }

  subscribe(receiver: string): void {
    run(() => wasm.tv_event_subscribe(this.handle, text(receiver)));
  }

  unsubscribe(receiver: string): void {
    run(() => wasm.tv_event_unsubscribe(this.handle, text(receiver)));
  }

  /** A receiver's next event, if there is one. */
  receive(receiver: string): Out | undefined {
    return unless("END", () =>
      this.codec.decode(getBytes((...buffer) => wasm.tv_event_receive(this.handle, text(receiver), ...buffer))),
    );
  }

  countUnread(receiver: string): number {
    return get("u32", (out) => wasm.tv_event_count(this.handle, text(receiver), out));
  }
}
