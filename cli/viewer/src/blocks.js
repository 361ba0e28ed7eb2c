// Unpacks the blocks of 256 by 256 cells that come into sight. `cli/src/inspect/view/cells.rs` describes their words.

import { index, unpack } from "#data";

/** @import { Block, Layer } from "#data" */

export const SIDE = 256;
/** So many take about 100 MB. */
const KEPT_BLOCKS = 400;
const UNPACKED_AT_ONCE = 24;

/** @type {Map<number, Uint32Array>} */
const unpacked = new Map();
/** @type {Map<number, Promise<unknown>>} */
const underway = new Map();
/** The least recently used comes first. @type {Map<string, Uint32Array>} */
const expanded = new Map();
/** @type {Map<number, Map<string, Block>>} */
const blocksByPlace = new Map();

/** A block that is not unpacked yet. Whoever catches it tries again once `ready` has settled. */
export class NotYet extends Error {
  /** @param {Promise<unknown>} ready */
  constructor(ready) {
    super("a block is being unpacked");
    this.ready = ready;
  }
}

/**
 * Runs `read` until it has all that it needs.
 * @template T
 * @param {() => T} read
 * @returns {Promise<T>}
 */
export async function whenUnpacked(read) {
  for (;;) {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof NotYet)) throw error;
      await error.ready;
    }
  }
}

/** @param {number} blob */
function wordsOf(blob) {
  const words = unpacked.get(blob);
  if (words) return words;
  if (!underway.has(blob) && underway.size < UNPACKED_AT_ONCE) {
    const keep = (/** @type {ArrayBuffer} */ bytes) => unpacked.set(blob, new Uint32Array(bytes));
    underway.set(
      blob,
      unpack(blob)
        .arrayBuffer()
        .then(keep)
        .finally(() => underway.delete(blob)),
    );
  }
  throw new NotYet(underway.get(blob) ?? [...underway.values()][0]);
}

/**
 * @param {Layer} layer
 * @param {number} column
 * @param {number} row
 */
export function blockAt(layer, column, row) {
  let blocks = blocksByPlace.get(layer.cells);
  if (!blocks) {
    blocks = new Map(index.cells[layer.cells].blocks.map((block) => [`${block[0]},${block[1]}`, block]));
    blocksByPlace.set(layer.cells, blocks);
  }
  return blocks.get(`${column},${row}`);
}

/**
 * Names a block's contents at a step.
 * @param {Layer} layer
 * @param {Block} block
 * @param {number} step
 */
export function versionOf(layer, [, , blob, lastStep], step) {
  return `${blob} ${layer.empty} ${Math.min(step, lastStep)}`;
}

/**
 * A block's tiles at a step, row by row.
 * @param {Layer} layer
 * @param {Block} block
 * @param {number} step
 */
export function tilesOf(layer, block, step) {
  const version = versionOf(layer, block, step);
  const tiles = expanded.get(version) ?? expand(wordsOf(block[2]), layer.empty, step);
  expanded.delete(version);
  expanded.set(version, tiles);
  if (expanded.size > KEPT_BLOCKS) expanded.delete(expanded.keys().next().value ?? "");
  return tiles;
}

/**
 * @param {Uint32Array} words
 * @param {number} empty
 * @param {number} step
 */
function expand(words, empty, step) {
  const tiles = new Uint32Array(SIDE * SIDE).fill(empty);
  for (let at = 0; at < words.length && words[at] <= step; at += 2 + 2 * words[at + 1]) {
    for (let run = 0, end = 0, count = words[at + 1]; run < count; run++) {
      const place = words[at + 2 + run];
      const tile = words[at + 2 + count + run];
      const start = end + (place >>> 16);
      end = start + (place & 0xffff) + 1;
      for (let cell = start; cell < end; cell++) tiles[cell] = tile;
    }
  }
  return tiles;
}

/**
 * A cell's tile, or null if the layer is missing or does not reach there.
 * @param {Layer | undefined} layer
 * @param {number} x
 * @param {number} y
 * @param {number} step
 */
export function tileAt(layer, x, y, step) {
  if (!layer || (layer.size && !(x >= 0 && y >= 0 && x < layer.size[0] && y < layer.size[1]))) return null;
  const block = blockAt(layer, Math.floor(x / SIDE), Math.floor(y / SIDE));
  return block ? tilesOf(layer, block, step)[(y & 255) * SIDE + (x & 255)] : layer.empty;
}

/** @typedef {{before?: Layer, after?: Layer}} Pair */

/**
 * The column and row of each block in which a layer may differ from the shipped one.
 * @param {Pair} pair
 */
export function touchedBlocks({ before, after }) {
  const blocks = [before, after].map((layer) => (layer ? index.cells[layer.cells].blocks : []));
  if (before?.cells === after?.cells) return blocks[0].filter((block) => block[3] > 0);
  return [...blocks[1], ...blocks[0].filter(([column, row]) => !after || !blockAt(after, column, row))];
}

/**
 * The places in a block of the cells that differ from the shipped ones.
 * @param {Pair} pair
 * @param {Block} where
 * @param {number} step
 */
export function changedCells({ before, after }, [column, row], step) {
  const [was, is] = [before, after].map((layer, side) => {
    const block = layer && blockAt(layer, column, row);
    return block ? tilesOf(layer, block, side * step) : null;
  });
  const [wasEmpty, isEmpty] = [before, after].map((layer) => layer?.empty ?? 0);
  const changed = [];
  for (let cell = 0; cell < SIDE * SIDE; cell++) {
    const old = was ? was[cell] : wasEmpty;
    const now = is ? is[cell] : isEmpty;
    if (old !== now && !(old === wasEmpty && now === isEmpty)) changed.push(cell);
  }
  return Uint16Array.from(changed);
}
