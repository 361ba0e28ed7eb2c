// Floors, and how their editor describes them.

import { get, getFlag, getList, getNames, getStruct, getText, run, scoped, structAt, structs, text } from "./calls.js";
import { numberOf, unless } from "./errors.js";
import { wasm } from "./instance.js";
import { KEEPS, type Keep, Layer } from "./layer.js";
import * as raw from "./raw.js";
import { type Properties, readProperties } from "./values.js";

/** The tile values from `first` to `first + count - 1`, as a picture of `columns` tiles across. */
export interface Tileset {
  name: string;
  first: number;
  count: number;
  columns: number;
}

/** A rectangle of an image that shows a tile, in pixels. */
export interface Picture {
  /** The image's path from the folder that was packed. */
  image: string;
  tileset: number;
  x: number;
  y: number;
  width: number;
  height: number;
  offsetX: number;
  offsetY: number;
  /** Swap x and y, before the other flips. */
  flipDiagonal: boolean;
  flipX: boolean;
  flipY: boolean;
  /** Only on a hexagonal map. */
  turn120: boolean;
}

/** One map of a world. It stays good across loads and undos while its floor exists. */
export class Floor {
  /** @internal */
  constructor(
    /** It keeps the world from being collected. */
    readonly owner: object,
    readonly handle: bigint,
  ) {}

  get id(): string {
    return getText((...buffer) => wasm.tv_floor_get_id(this.handle, ...buffer));
  }

  /** Whether the player can reach it. */
  get isActive(): boolean {
    return getFlag((out) => wasm.tv_floor_get_active(this.handle, out));
  }

  set isActive(isActive: boolean) {
    run(() => wasm.tv_floor_set_active(this.handle, Number(isActive)));
  }

  get background(): number {
    return get("u32", (out) => wasm.tv_floor_get_background(this.handle, out));
  }

  set background(tile: number) {
    run(() => wasm.tv_floor_set_background(this.handle, tile));
  }

  get tilesets(): Tileset[] {
    return getNames((out) => wasm.tv_floor_list_tilesets(this.handle, out)).map((name, index) => {
      const { first, count, columns } = getStruct("tv_tileset", (out) =>
        wasm.tv_floor_get_tileset(this.handle, index, out),
      );
      return { name, first, count, columns };
    });
  }

  addTileset({ name, ...numbers }: Tileset): void {
    run(() => wasm.tv_floor_add_tileset(this.handle, text(name), structs("tv_tileset", numbers)));
  }

  #layer(call: (out: number) => number): Layer {
    return new Layer(this, get("u64", call));
  }

  createLayer(z: number, width: number, height: number): Layer {
    return this.#layer((out) => wasm.tv_layer_create(this.handle, z, width, height, out));
  }

  createSparseLayer(z: number, emptyTile = 0): Layer {
    return this.#layer((out) => wasm.tv_layer_create_sparse(this.handle, z, emptyTile, out));
  }

  /** An endless layer, whose terrain the game supplies as the player explores. */
  createGeneratedLayer(z: number, keep: Keep = "edits"): Layer {
    return this.#layer((out) => wasm.tv_layer_create_generated(this.handle, z, numberOf(KEEPS, keep), out));
  }

  /** By its name or its z. */
  findLayer(which: string | number): Layer | undefined {
    return unless("NOT_FOUND", () => this.layer(which));
  }

  /** Like `findLayer`, but it throws if there is none. */
  layer(which: string | number): Layer {
    return this.#layer((out) =>
      typeof which === "number"
        ? wasm.tv_layer_find(this.handle, which, out)
        : wasm.tv_layer_find_named(this.handle, text(which), out),
    );
  }

  get layers(): Layer[] {
    return getList("u64", (...room) => wasm.tv_layer_list(this.handle, ...room)).map(
      (handle) => new Layer(this, handle),
    );
  }

  /** Removes the floor from its world. */
  destroy(): void {
    run(() => wasm.tv_floor_destroy(this.handle));
  }

  #properties(subject: number, index: number): Properties {
    const of = [this.handle, subject, index] as const;
    return readProperties((out) => wasm.tv_map_list_properties(...of, out), {
      type: (...rest) => wasm.tv_map_get_type(...of, ...rest),
      int: (...rest) => wasm.tv_map_get_int(...of, ...rest),
      float: (...rest) => wasm.tv_map_get_float(...of, ...rest),
      bool: (...rest) => wasm.tv_map_get_bool(...of, ...rest),
      string: (...rest) => wasm.tv_map_get_string(...of, ...rest),
    });
  }

  /** Those of a packed map. The names that start with `@` are the editor's own settings. */
  mapProperties(): Properties {
    return this.#properties(raw.TV_SUBJECT_MAP, 0);
  }

  /** Those of each of the editor's layers of tiles, objects and images, from the bottom up. */
  layerProperties(): Properties[] {
    const length = get("u32", (out) => wasm.tv_map_count_layers(this.handle, out));
    return Array.from({ length }, (_, index) => this.#properties(raw.TV_SUBJECT_LAYER, index));
  }

  tilesetProperties(index: number): Properties {
    return this.#properties(raw.TV_SUBJECT_TILESET, index);
  }

  tileProperties(tile: number): Properties {
    return this.#properties(raw.TV_SUBJECT_TILE, tile);
  }

  /** What shows a tile, `timeMs` after the animations began. The empty tile has none. */
  picture(tile: number, timeMs = 0): Picture | undefined {
    const find = () => {
      const out = structs("tv_picture", {});
      const image = getText((...buffer) =>
        wasm.tv_map_get_picture(this.handle, tile, BigInt(Math.floor(timeMs)), out, ...buffer),
      );
      const { tileset, x, y, width, height, offset_x: offsetX, offset_y: offsetY, flips } = structAt("tv_picture", out);
      const bits = [raw.TV_FLIP_DIAGONAL, raw.TV_FLIP_X, raw.TV_FLIP_Y, raw.TV_FLIP_TURN_120];
      const [flipDiagonal, flipX, flipY, turn120] = bits.map((bit) => (flips & bit) !== 0);
      return { image, tileset, x, y, width, height, offsetX, offsetY, flipDiagonal, flipX, flipY, turn120 };
    };
    return unless("NOT_FOUND", () => scoped(find));
  }
}
