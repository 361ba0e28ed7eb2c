// Maps the editor's pixels to the screen's.

import { at, index, layerPairs, objectsOn } from "#data";
import { byId } from "#dom";
import { cornerOf, state } from "#state";

/** @import { Frame } from "#data" */

export const canvas = byId("map", HTMLCanvasElement);

/** The least shows all of an endless layer. */
const [LEAST_ZOOM, MOST_ZOOM] = [2 ** -30, 32];

/** The point in the middle of the canvas, and the screen's pixels to one of the editor's. */
export const camera = { x: 0, y: 0, zoom: 1 };

/**
 * @param {number} x
 * @param {number} y
 * @returns {[number, number]}
 */
export function toScreen(x, y) {
  return [
    (x - camera.x) * camera.zoom + canvas.clientWidth / 2,
    (y - camera.y) * camera.zoom + canvas.clientHeight / 2,
  ];
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {[number, number]}
 */
export function toMap(x, y) {
  return [
    (x - canvas.clientWidth / 2) / camera.zoom + camera.x,
    (y - canvas.clientHeight / 2) / camera.zoom + camera.y,
  ];
}

/**
 * @param {number} right
 * @param {number} down
 */
export function pan(right, down) {
  camera.x += right / camera.zoom;
  camera.y += down / camera.zoom;
}

/**
 * What is at `x` and `y` on the screen stays there.
 * @param {number} factor
 */
export function zoomBy(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const fixed = toMap(x, y);
  camera.zoom = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, camera.zoom * factor));
  const [nowX, nowY] = toScreen(...fixed);
  pan(nowX - x, nowY - y);
}

/** Brings a point into sight. @param {[number, number]} point */
export function reveal(point) {
  const [x, y] = toScreen(...point);
  const margin = 24;
  if (x < margin || y < margin || x > canvas.clientWidth - margin || y > canvas.clientHeight - margin) {
    [camera.x, camera.y] = point;
  }
}

/** Goes close enough to a point to tell its cell. @param {[number, number]} point */
export function approach(point) {
  camera.zoom = Math.max(camera.zoom, 16 / state.floor.cell[0]);
  reveal(point);
}

/** Shows the whole floor. */
export function fit() {
  const corners = layerPairs(state.floor, state.step).flatMap(({ layer }) => {
    const bounds = layer.size ? [0, 0, layer.size[0] - 1, layer.size[1] - 1] : index.cells[layer.cells].bounds;
    return bounds ? [cornerOf(layer, bounds[0], bounds[1]), cornerOf(layer, bounds[2] + 1, bounds[3] + 1)] : [];
  });
  if (corners.length === 0) {
    const frames = (objectsOn.get(state.floor.id) ?? []).map(([, changes]) => at(changes, 0)?.frame);
    frames.forEach((frame) => frame && corners.push([frame[0], frame[1]], [frame[0] + frame[2], frame[1] + frame[3]]));
  }
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = corners.length > 0 ? corners.map((corner) => corner[axis]) : [0, 256];
    return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  });
  const zoom = 0.95 * Math.min(canvas.clientWidth / (right - left), canvas.clientHeight / (bottom - top));
  Object.assign(camera, {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    zoom: Math.min(zoom, 64 / state.floor.cell[0]),
  });
}

/**
 * Where a frame is on the screen, in whole pixels so that neighbours leave no seam. Null if it is out of sight.
 * @param {Frame} frame
 * @returns {Frame | null}
 */
export function onScreen([x, y, width, height]) {
  const { zoom } = camera;
  const [left, top] = [(x - camera.x) * zoom + size.width / 2, (y - camera.y) * zoom + size.height / 2];
  const [right, bottom] = [left + width * zoom, top + height * zoom];
  if (right < 0 || bottom < 0 || left > size.width || top > size.height) return null;
  const [wholeLeft, wholeTop] = [Math.round(left), Math.round(top)];
  return [wholeLeft, wholeTop, Math.max(1, Math.round(right) - wholeLeft), Math.max(1, Math.round(bottom) - wholeTop)];
}

/** Asking the canvas for its size is too slow to do for each cell. */
const size = { width: 0, height: 0 };

/** Makes the canvas as sharp as the screen, and clears it. */
export function startFrame() {
  [size.width, size.height] = [canvas.clientWidth, canvas.clientHeight];
  [canvas.width, canvas.height] = [size.width, size.height].map((side) => Math.round(side * devicePixelRatio));
}
