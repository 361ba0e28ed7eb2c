// Layers and their tiles.

import { borrowing, check, get, getAll, getFlag, getText, numbers, room, run, scoped, text } from "./calls.js";
import { TilevaultError, unless } from "./errors.js";
import type { Floor } from "./floor.js";
import { memory, wasm } from "./instance.js";
import type { Rect } from "./options.js";

export const KEEPS = ["edits", "squares"] as const;
/** What a save holds of a generated layer: the edited cells, or each edited square of 16 by 16 whole. */
export type Keep = (typeof KEEPS)[number];
/** A rectangle's tiles, row by row. */
export type Tiles = Uint32Array | Uint16Array | Uint8Array;

export interface Cell {
  x: number;
  y: number;
  tile: number;
}

function sides({ x, y, width, height }: Rect): [number, number, number, number] {
  return [x, y, width, height];
}

function checkLength({ width, height }: Rect, tiles: ArrayLike<number>): void {
  if (tiles.length !== width * height)
    throw new RangeError(`${width} by ${height} cells are not ${tiles.length} tiles`);
}

/** Other arrays, such as an Int32Array, are checked tile by tile. */
function wideTiles(tiles: ArrayLike<number>): number {
  const isUnsigned = [Uint32Array, Uint16Array, Uint8Array].some((Unsigned) => tiles instanceof Unsigned);
  if (!isUnsigned) return numbers("u32", tiles)[0];
  const pointer = room(4 * tiles.length);
  new Uint32Array(memory().buffer, pointer, tiles.length).set(tiles);
  return pointer;
}

function cellsOf(create: (out: number) => number): Cell[] {
  return borrowing(create, wasm.tv_cursor_destroy, (cursor) => {
    const next = () =>
      unless("END", () => getAll(["i32", "i32", "u32"], (x, y, tile) => wasm.tv_cursor_next(cursor, x, y, tile)));
    const cells: Cell[] = [];
    for (let cell = next(); cell; cell = next()) cells.push({ x: cell[0], y: cell[1], tile: cell[2] });
    return cells;
  });
}

/** A floor's tiles at one z. It stays good across loads and undos while its layer exists. */
export class Layer {
  /** @internal */
  constructor(
    readonly floor: Floor,
    readonly handle: bigint,
  ) {}

  get z(): number {
    return get("i32", (out) => wasm.tv_layer_get_z(this.handle, out));
  }

  /** After an update, a save finds the layer by its name. */
  get name(): string | undefined {
    return getText((...buffer) => wasm.tv_layer_get_name(this.handle, ...buffer)) || undefined;
  }

  set name(name: string | undefined) {
    run(() => wasm.tv_layer_set_name(this.handle, text(name)));
  }

  /** A dense layer's. The others span all 32-bit coordinates. */
  get size(): { width: number; height: number } | undefined {
    if (getFlag((out) => wasm.tv_layer_get_sparse(this.handle, out))) return undefined;
    const [width, height] = getAll(["u32", "u32"], (...outs) => wasm.tv_layer_get_size(this.handle, outs[0], outs[1]));
    return { width, height };
  }

  /** A generated layer's. */
  get keep(): Keep | undefined {
    return unless("WRONG_TYPE", () => KEEPS[get("u32", (out) => wasm.tv_layer_get_keep(this.handle, out))]);
  }

  get emptyTile(): number {
    return get("u32", (out) => wasm.tv_layer_get_empty_tile(this.handle, out));
  }

  /** Of the filled cells. */
  get count(): number {
    return Number(get("u64", (out) => wasm.tv_layer_count(this.handle, out)));
  }

  /** The rectangle around the filled cells, if there are any. */
  get bounds(): Rect | undefined {
    return unless("NOT_FOUND", () => {
      const [x, y, right, bottom] = getAll(["i32", "i32", "i32", "i32"], (a, b, c, d) =>
        wasm.tv_layer_get_bounds(this.handle, a, b, c, d),
      );
      return { x, y, width: right - x + 1, height: bottom - y + 1 };
    });
  }

  get(x: number, y: number): number {
    return get("u32", (out) => wasm.tv_layer_get(this.handle, x, y, out));
  }

  set(x: number, y: number, tile: number): void {
    run(() => wasm.tv_layer_set(this.handle, x, y, tile));
  }

  /** Sets a tile, and gives the one that was there. */
  exchange(x: number, y: number, tile: number): number {
    return get("u32", (out) => wasm.tv_layer_exchange(this.handle, x, y, tile, out));
  }

  has(x: number, y: number): boolean {
    return getFlag((out) => wasm.tv_layer_contains(this.handle, x, y, out));
  }

  remove(x: number, y: number): void {
    run(() => wasm.tv_layer_remove(this.handle, x, y));
  }

  /** The filled cells, row by row. */
  cells(): Cell[] {
    return cellsOf((out) => wasm.tv_cursor_create(this.handle, out));
  }

  read(rect: Rect): Uint32Array;
  read<T extends Tiles>(rect: Rect, into: T): T;
  read(rect: Rect, into: Tiles = new Uint32Array(rect.width * rect.height)): Tiles {
    checkLength(rect, into);
    return scoped(() => {
      const pointer = room(4 * into.length);
      check(wasm.tv_layer_read(this.handle, ...sides(rect), pointer, 0));
      const [tiles, end] = [new Uint32Array(memory().buffer, pointer, into.length), 256 ** into.BYTES_PER_ELEMENT];
      if (!(into instanceof Uint32Array) && tiles.some((tile) => tile >= end)) {
        throw new TilevaultError("DOES_NOT_FIT", `a tile is too large for a ${into.constructor.name}`);
      }
      into.set(tiles);
      return into;
    });
  }

  /** Only the cells that differ become changes, so a game can write its own arrays whole before each save. */
  write(rect: Rect, tiles: ArrayLike<number>): void {
    checkLength(rect, tiles);
    run(() => wasm.tv_layer_write(this.handle, ...sides(rect), wideTiles(tiles), 0));
  }

  fill(rect: Rect, tile: number): void {
    run(() => wasm.tv_layer_fill(this.handle, ...sides(rect), tile));
  }

  clear(): void {
    run(() => wasm.tv_layer_clear(this.handle));
  }

  resize(width: number, height: number): void {
    run(() => wasm.tv_layer_resize(this.handle, width, height));
  }

  /** Takes back the player's edits in a rectangle. */
  revert(rect: Rect): void {
    run(() => wasm.tv_layer_revert(this.handle, ...sides(rect)));
  }

  /** Removes the layer from its floor. */
  destroy(): void {
    run(() => wasm.tv_layer_destroy(this.handle));
  }

  /** Hands a generated layer its terrain. That is no edit, and the player's edits lie on top. */
  supply(rect: Rect, tiles: ArrayLike<number>): void {
    checkLength(rect, tiles);
    run(() => wasm.tv_layer_supply(this.handle, ...sides(rect), wideTiles(tiles), 0));
  }

  needsSupply(rect: Rect): boolean {
    return getFlag((out) => wasm.tv_layer_needs_supply(this.handle, ...sides(rect), out));
  }

  /** Frees supplied terrain, and loses no edit. */
  evict(rect: Rect): void {
    run(() => wasm.tv_layer_evict(this.handle, ...sides(rect)));
  }

  /** Keeps supplied terrain whole from now on, so that no later generator changes it. */
  pin(rect: Rect): void {
    run(() => wasm.tv_layer_pin(this.handle, ...sides(rect)));
  }

  /** The edits that lie on other terrain than they were made on. */
  checkTerrain(rect: Rect): Cell[] {
    return cellsOf((out) => wasm.tv_layer_check_terrain(this.handle, ...sides(rect), out));
  }

  acceptTerrain(rect: Rect): void {
    run(() => wasm.tv_layer_accept_terrain(this.handle, ...sides(rect)));
  }
}
