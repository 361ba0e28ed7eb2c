// What `tilevault view` has put into the page. Step 0 is the game as shipped.

import { byId } from "#dom";

/**
 * The steps at which something changed, each with what it became. Null means that it is gone.
 * @template T
 * @typedef {[number, T | null][]} Changes
 */
/** @typedef {[left: number, top: number, width: number, height: number]} Frame */
/** @typedef {{cell: [number, number], offset: [number, number], opacity: number, is_visible: boolean, has_values: boolean}} Looks */
/** @typedef {{z: number, name: string | null, size: [number, number] | null, empty: number, is_generated: boolean, cells: number, looks: Looks}} Layer */
/** @typedef {{id: string, cell: [number, number], sprites: [number, number][], changes: Changes<{background: number, layers: Layer[]}>}} Floor */
/** @typedef {[column: number, row: number, blob: number, lastStep: number]} Block */
/** @typedef {{sheet: number, frame: Frame, offset: [number, number], is_stretched: boolean, colour: [number, number, number, number]}} Sprite */
/** @typedef {{key: string | null, cluster: string, frame?: Frame, object?: {name: string, class: string, tile: number}, components?: object, destroyed?: boolean}} Entity */
/** @typedef {{floor: string, z: number, x: number, y: number, old: number, update: number, player: number}} Conflict */
/** @typedef {{name?: string, id?: string, bytes: number}[]} Sizes */
/**
 * @typedef {object} Index
 * @property {string} file
 * @property {boolean} has_baseline
 * @property {{first_step: string, data: string[]}} [replay]
 * @property {{bytes: number, data_bytes?: number, chunks?: Sizes, floors?: Sizes, sections?: Sizes}} info
 * @property {Floor[]} floors
 * @property {{blocks: Block[], bounds: [number, number, number, number] | null}[]} cells
 * @property {number[]} sheets
 * @property {Sprite[]} sprites
 * @property {[string, Changes<unknown>][]} variables
 * @property {[string, Changes<{version: number, bytes: number}>][]} sections
 * @property {[string, Changes<Entity>][]} entities
 * @property {string[]} set_aside
 * @property {{release: string, edits: object}[]} batches
 * @property {Conflict[]} conflicts
 */

const holder = byId("blobs", HTMLScriptElement);
const blobs = holder.text.split("\n");

/** @param {number} blob */
export function unpack(blob) {
  const text = atob(blobs[blob]);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/** @type {Index} */
export const index = await unpack(Number(holder.dataset.index)).json();
export const sheets = await Promise.all(index.sheets.map(async (blob) => createImageBitmap(await unpack(blob).blob())));

/** The step that shows the save, or the first step of the replay. */
export const firstStep = index.has_baseline ? 1 : 0;
export const lastStep = firstStep + (index.replay ? index.replay.data.length - 1 : 0);

/** The entities that are on a floor at any step, by the floor's id. @type {Map<string, Index["entities"]>} */
export const objectsOn = new Map(index.floors.map((floor) => [floor.id, []]));
for (const entry of index.entities) {
  const floors = new Set(entry[1].flatMap(([, entity]) => (entity?.frame ? [entity.cluster] : [])));
  floors.forEach((floor) => objectsOn.get(floor)?.push(entry));
}

/**
 * @template T
 * @param {Changes<T>} changes
 * @param {number} step
 * @returns {T | null}
 */
export function at(changes, step) {
  return changes.findLast(([since]) => since <= step)?.[1] ?? null;
}

/**
 * @template T
 * @param {Changes<T>} changes
 * @param {number} step
 */
export function differsFromShipped(changes, step) {
  const [before, after] = [at(changes, 0), at(changes, step)];
  return before !== after && JSON.stringify(before) !== JSON.stringify(after);
}

/**
 * @param {Floor} floor
 * @param {number} step
 */
export function layersAt(floor, step) {
  return at(floor.changes, step)?.layers ?? [];
}

/**
 * Each z that a floor has as shipped or at a step, with its layer at both.
 * @param {Floor} floor
 * @param {number} step
 */
export function layerPairs(floor, step) {
  const [shipped, saved] = [0, step].map((each) => new Map(layersAt(floor, each).map((layer) => [layer.z, layer])));
  const either = [...new Map([...shipped, ...saved]).values()].sort((a, b) => a.z - b.z);
  return either.map((layer) => ({ layer, before: shipped.get(layer.z), after: saved.get(layer.z) }));
}

/** Whether any step changes the floor or its objects. @param {Floor} floor */
export function isEverChanged(floor) {
  const lists = [floor.changes, ...(objectsOn.get(floor.id) ?? []).map(([, changes]) => changes)];
  const hasLaterCells = (/** @type {Layer} */ layer) => index.cells[layer.cells].blocks.some((block) => block[3] > 0);
  return lists.some((changes) => changes.some(([step]) => step > 0)) || layersAt(floor, 0).some(hasLaterCells);
}
