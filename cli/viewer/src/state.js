// What the user has chosen to look at.

import { index, isEverChanged, lastStep } from "#data";

/** @import { Floor, Layer } from "#data" */

/** @type {Floor} */
const NO_FLOOR = { id: "", cell: [16, 16], sprites: [], changes: [] };

export const state = {
  floor: index.floors.find(isEverChanged) ?? index.floors[0] ?? NO_FLOOR,
  step: lastStep,
  showsShipped: false,
  marksChanges: true,
  showsObjects: true,
  /** The layers that the user has shown or hidden, by floor and z. @type {Map<string, boolean>} */
  shownLayers: new Map(),
  /** The chosen point, in the editor's pixels. @type {[number, number] | null} */
  point: null,
};

export function shownStep() {
  return state.showsShipped ? 0 : state.step;
}

/** @param {Layer} layer */
export function layerKey(layer) {
  return `${layer.z} ${state.floor.id}`;
}

/** Values for the game would cover the real tiles, so they start hidden. @param {Layer} layer */
export function isShown(layer) {
  const coversArt = layer.looks.has_values && state.floor.sprites.length > 0;
  return state.shownLayers.get(layerKey(layer)) ?? (layer.looks.is_visible && !coversArt);
}

/**
 * The cell of a layer that a point lies in.
 * @param {Layer} layer
 * @param {[number, number]} point
 */
export function cellAt({ looks }, point) {
  return point.map((pixel, axis) => Math.floor((pixel - looks.offset[axis]) / looks.cell[axis]));
}

/**
 * The corner of a layer's cell, in the editor's pixels.
 * @param {Layer} layer
 * @param {number} x
 * @param {number} y
 * @returns {[number, number]}
 */
export function cornerOf({ looks }, x, y) {
  return [x * looks.cell[0] + looks.offset[0], y * looks.cell[1] + looks.offset[1]];
}
