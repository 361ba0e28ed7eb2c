// Registering the types of components and events.

import { type Handlers, pointerTo, register } from "./callbacks.js";
import { type Bytes, copyIn, get, run, structs, text } from "./calls.js";
import { ComponentType } from "./component.js";
import { BYTES, type Codec, type Fields, Layout, TAG, type ValueOf, listOf } from "./fields.js";
import { bytesAt, wasm } from "./instance.js";
import type { Entity } from "./options.js";
import { OfWorld } from "./owned.js";
import * as raw from "./raw.js";

export interface TypeOptions<In> {
  /** Raise it for a change that needs `migrate`. Adding, removing and renaming fields does not. */
  version?: number;
  /** Gives today's value for the bytes of an older version. */
  migrate?(bytes: Uint8Array, version: number, entity: Entity): In;
}

/** A stored component of a type that the game no longer has. */
export interface RemovedComponent {
  entity: Entity;
  version: number;
  bytes: Uint8Array;
  isEnabled: boolean;
}

export class Types extends OfWorld {
  readonly #callbacks = new Set<Handlers>();

  /** A type whose values are objects with these fields. */
  register<const F extends Fields>(key: string, fields: F, options?: TypeOptions<Partial<ValueOf<F>>>) {
    const layout = new Layout(fields);
    return this.#register(key, raw.TV_SHAPE_FIXED, layout, options, layout);
  }

  /** A type whose values are arrays of such objects. */
  registerList<const F extends Fields>(key: string, fields: F, options?: TypeOptions<readonly Partial<ValueOf<F>>[]>) {
    const layout = new Layout(fields);
    return this.#register(key, raw.TV_SHAPE_LIST, listOf(layout), options, layout);
  }

  /** A type with no value, which an entity has or has not. */
  registerTag(key: string) {
    return this.#register(key, raw.TV_SHAPE_TAG, TAG);
  }

  registerBytes(key: string, options?: TypeOptions<Bytes>) {
    return this.#register(key, raw.TV_SHAPE_BYTES, BYTES, options);
  }

  #register<In, Out>(
    key: string,
    shape: number,
    codec: Codec<In, Out>,
    options: TypeOptions<In> = {},
    layout?: Pick<Layout<Fields>, "fields" | "size" | "defaults">,
  ) {
    const { version, migrate } = options;
    const handlers: Handlers = {
      tv_migrate_fn(entity, stored, value, size, out) {
        const bytes = codec.encode(migrate!(bytesAt(value, size).slice(), stored, entity));
        run(() => wasm.tv_writer_put_raw(out, ...copyIn(bytes)));
      },
    };
    const migration = migrate && { migrate: pointerTo("tv_migrate_fn"), user: register(this.#callbacks, handlers) };
    const handle = get("u64", (out) => {
      const info = structs("tv_type_info", { key: text(key), shape, size: layout?.size, version, ...migration });
      if (!layout) return wasm.tv_type_register(this.world, info, out);
      const fields = layout.fields.map((field) => {
        const { name, oldName, offset, count } = field;
        return { name: text(name), old_name: text(oldName), kind: Layout.numberOf(field), offset, count };
      });
      return wasm.tv_type_register_described(
        this.world,
        info,
        structs("tv_field", ...fields),
        fields.length,
        copyIn(layout.defaults)[0],
        out,
      );
    });
    return new ComponentType(this.owner, key, handle, codec);
  }

  /** Later loads hand `migrate` each component of a type that the game has dropped, and then discard them. */
  registerRemoved(key: string, migrate: (component: RemovedComponent) => void): void {
    const user = register(this.#callbacks, {
      tv_removed_fn: (entity, version, value, size, enabled) =>
        migrate({ entity, version, bytes: bytesAt(value, size).slice(), isEnabled: enabled !== 0 }),
    });
    run(() => wasm.tv_type_register_removed(this.world, text(key), pointerTo("tv_removed_fn"), user));
  }

  /** Discards all loaded components and all events of a key. */
  discard(key: string): void {
    run(() => wasm.tv_type_discard(this.world, text(key)));
  }
}
