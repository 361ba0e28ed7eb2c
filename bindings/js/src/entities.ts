// Entities, with the clusters and the chunks that they are in.

import {
  check,
  get,
  getAll,
  getFlag,
  getList,
  getNames,
  getStruct,
  getText,
  numbers,
  numbersAt,
  room,
  run,
  scoped,
  text,
} from "./calls.js";
import { numberOf, unless } from "./errors.js";
import { wasm } from "./instance.js";
import { type Entity, OWNERS, type Owner } from "./options.js";
import { OfWorld } from "./owned.js";
import { TV_CHUNK_ANY } from "./raw.js";
import { type Properties, readProperties } from "./values.js";

const STATES = ["stale", "loaded", "unloaded"] as const;
export type EntityState = (typeof STATES)[number];

/** What a map editor says of an entity. Its position and size are in pixels. */
export interface MapObject {
  class: string;
  name: string;
  layer: string;
  x: number;
  y: number;
  width: number;
  height: number;
  rotation: number;
  tile: number;
  properties: Properties;
}

function created(count: number, call: (out: number) => number): Entity[] {
  return scoped(() => {
    const out = room(8 * count);
    check(call(out));
    return numbersAt("u64", out, count);
  });
}

/** A cluster is a group that is saved and unloaded together, such as a floor's entities. Without one, it is "default". */
export class Entities extends OfWorld {
  create(cluster?: string): Entity {
    return get("u64", (out) => wasm.tv_entity_create(this.world, text(cluster), out));
  }

  createMany(count: number, cluster?: string): Entity[] {
    return created(count, (out) => wasm.tv_entity_create_many(this.world, text(cluster), out, count));
  }

  /** Saves find it by its key in later releases. */
  createKeyed(key: string, cluster?: string): Entity {
    return get("u64", (out) => wasm.tv_entity_create_keyed(this.world, text(cluster), text(key), out));
  }

  /** Hands over an entity that the generator makes. That is no edit, and one that was destroyed stays so. */
  supply(key: string, cluster?: string): Entity {
    return get("u64", (out) => wasm.tv_entity_supply(this.world, text(cluster), text(key), out));
  }

  find(key: string): Entity | undefined {
    return unless("NOT_FOUND", () => get("u64", (out) => wasm.tv_entity_find(this.world, text(key), out)));
  }

  list(cluster?: string, state: Exclude<EntityState, "stale"> = "loaded"): Entity[] {
    return getList("u64", (...buffer) =>
      wasm.tv_entity_list(this.world, text(cluster), numberOf(STATES, state), ...buffer),
    );
  }

  get counts(): { all: number; loaded: number } {
    const [all, loaded] = getAll(["u64", "u64"], (...outs) => wasm.tv_entity_count(this.world, outs[0], outs[1])).map(
      Number,
    );
    return { all, loaded };
  }

  destroy(entity: Entity): void {
    run(() => wasm.tv_entity_destroy(this.world, entity));
  }

  destroyMany(entities: ArrayLike<Entity>): void {
    run(() => wasm.tv_entity_destroy_many(this.world, ...numbers("u64", entities)));
  }

  stateOf(entity: Entity): EntityState {
    return STATES[get("u32", (out) => wasm.tv_entity_get_state(this.world, entity, out))];
  }

  keyOf(entity: Entity): string | undefined {
    return getText((...buffer) => wasm.tv_entity_get_key(this.world, entity, ...buffer)) || undefined;
  }

  clusterOf(entity: Entity): string {
    return getText((...buffer) => wasm.tv_entity_get_cluster(this.world, entity, ...buffer));
  }

  /** Its id stays. */
  move(entity: Entity, cluster: string): void {
    run(() => wasm.tv_entity_set_cluster(this.world, entity, text(cluster)));
  }

  isEnabled(entity: Entity): boolean {
    return getFlag((out) => wasm.tv_entity_get_enabled(this.world, entity, out));
  }

  setEnabled(entity: Entity, isEnabled: boolean): void {
    run(() => wasm.tv_entity_set_enabled(this.world, entity, Number(isEnabled)));
  }

  /** Makes an entity, given by its id or its key, what was shipped or supplied. One that was destroyed comes back. */
  revert(which: Entity | string): void {
    run(() =>
      typeof which === "string"
        ? wasm.tv_entity_revert_keyed(this.world, text(which), 0)
        : wasm.tv_entity_revert(this.world, which),
    );
  }

  /** The editor's object that an entity is, if it is one. */
  objectOf(entity: Entity): MapObject | undefined {
    const of = [this.world, entity] as const;
    return unless("NOT_FOUND", () => {
      const { x, y, width, height, rotation, tile } = getStruct("tv_object", (out) => wasm.tv_object_get(...of, out));
      const getters = [wasm.tv_object_get_class, wasm.tv_object_get_name, wasm.tv_object_get_layer];
      const [className, name, layer] = getters.map((getter) => getText((...buffer) => getter(...of, ...buffer)));
      const properties = readProperties((out) => wasm.tv_property_list(...of, out), {
        type: (...rest) => wasm.tv_property_get_type(...of, ...rest),
        int: (...rest) => wasm.tv_property_get_int(...of, ...rest),
        float: (...rest) => wasm.tv_property_get_float(...of, ...rest),
        bool: (...rest) => wasm.tv_property_get_bool(...of, ...rest),
        string: (...rest) => wasm.tv_property_get_string(...of, ...rest),
      });
      return { class: className, name, layer, x, y, width, height, rotation, tile, properties };
    });
  }
}

export class Clusters extends OfWorld {
  list(): string[] {
    return getNames((out) => wasm.tv_cluster_list(this.world, out));
  }

  /** Frees the entities that were supplied in it, and loses no edit. */
  evict(cluster: string): void {
    run(() => wasm.tv_cluster_evict(this.world, text(cluster)));
  }

  revert(cluster: string): void {
    run(() => wasm.tv_cluster_revert(this.world, text(cluster)));
  }

  /** Frees a cluster that has no entity left. */
  drop(cluster: string): void {
    run(() => wasm.tv_cluster_drop(this.world, text(cluster)));
  }
}

/** A chunk has 256 ids, which one world hands out. Only worlds that share entities need these calls. */
export class Chunks extends OfWorld {
  create(cluster: string, { number = TV_CHUNK_ANY, owner = "self" }: { number?: number; owner?: Owner } = {}): number {
    return get("u32", (out) => wasm.tv_chunk_create(this.world, text(cluster), number, numberOf(OWNERS, owner), out));
  }

  list(cluster?: string): number[] {
    return getList("u32", (...buffer) => wasm.tv_chunk_list(this.world, text(cluster), ...buffer));
  }

  of(entity: Entity): number {
    return get("u32", (out) => wasm.tv_entity_get_chunk(entity, out));
  }

  ownerOf(chunk: number): Owner {
    return OWNERS[get("u32", (out) => wasm.tv_chunk_get_owner(this.world, chunk, out))];
  }

  setOwner(chunk: number, owner: Owner): void {
    run(() => wasm.tv_chunk_set_owner(this.world, chunk, numberOf(OWNERS, owner)));
  }

  move(chunk: number, cluster: string): void {
    run(() => wasm.tv_chunk_set_cluster(this.world, chunk, text(cluster)));
  }

  createEntities(chunk: number, count: number): Entity[] {
    return created(count, (out) => wasm.tv_entity_create_in_chunk(this.world, chunk, out, count));
  }

  /** Creates an entity at an id that another world handed out. */
  createEntityAt(entity: Entity): void {
    run(() => wasm.tv_entity_create_at(this.world, entity));
  }
}
