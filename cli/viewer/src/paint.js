// Draws the floor. A frame unpacks and paints only so much, and the next goes on from there.

import { NotYet, SIDE, changedCells, tilesOf, touchedBlocks, versionOf } from "#blocks";
import { camera, canvas, onScreen, startFrame, toMap } from "#camera";
import { at, differsFromShipped, index, layerPairs, layersAt, objectsOn, sheets } from "#data";
import { contextOf } from "#dom";
import { cellAt, cornerOf, isShown, shownStep, state } from "#state";

/** @import { Pair } from "#blocks" */
/** @import { Block, Floor, Frame, Layer, Sprite } from "#data" */

const WORK_MS = 20;
/** With more cells of a layer in sight than this, each is only a colour. */
const MOST_SPRITES = 16384;
/** Large tiles reach into sight from this many cells outside it. */
const REACH = 8;
/** The pictures of blocks are forgotten when they have more pixels than this. */
const KEPT_PIXELS = 64 << 20;
const [MARK, OUTLINE, CURSOR] = ["#ff3b30", "#ffffff70", "#ffd54a"];

const context = contextOf(canvas);
const scratch = new OffscreenCanvas(SIDE, SIDE);
/** By layer and block. @type {Map<string, {version: string, picture: OffscreenCanvas}>} */
const pictures = new Map();
/** By z and block. @type {Map<string, {step: number, cells: Uint16Array, squares: number[], bounds: Frame}>} */
const marks = new Map();
/** @type {{floor?: Floor, sprites: Map<number, Sprite>, pixels: number}} */
let kept = { sprites: new Map(), pixels: 0 };
let [deadline, isComplete, isRequested] = [0, true, false];

export function redraw() {
  canvas.ariaBusy = "true";
  if (!isRequested) requestAnimationFrame(paint);
  isRequested = true;
}

function paint() {
  [deadline, isComplete, isRequested] = [Infinity, true, false];
  if (kept.floor !== state.floor || kept.pixels > KEPT_PIXELS) {
    const sprites = new Map(state.floor.sprites.map(([tile, number]) => [tile, index.sprites[number]]));
    kept = { floor: state.floor, sprites, pixels: 0 };
    [pictures, marks].forEach((cache) => cache.clear());
  }
  startFrame();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.imageSmoothingEnabled = false;
  const layers = layersAt(state.floor, shownStep());
  paintGround(layers);
  layers.filter(isShown).forEach(paintLayer);
  context.globalAlpha = 1;
  if (state.showsObjects) paintObjects();
  if (state.marksChanges) layerPairs(state.floor, state.step).forEach((pair) => paintMarks(pair, pair.layer));
  paintCursor();
  if (isComplete) canvas.ariaBusy = "false";
  else redraw();
}

/** Does work that can wait, if this frame has time left for it. @param {() => void} work */
function ifInTime(work) {
  deadline = Math.min(deadline, performance.now() + WORK_MS);
  if (performance.now() > deadline) isComplete = false;
  else ifUnpacked(work);
}

/** @param {() => void} work */
function ifUnpacked(work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof NotYet)) throw error;
    isComplete = false;
  }
}

/**
 * A tile's red, green, blue and alpha from the lowest byte up. Without a picture, neighbouring values lie far apart.
 * @param {number} tile
 * @param {Sprite} [sprite]
 */
function colourOf(tile, sprite) {
  if (sprite) return sprite.colour.reduceRight((colour, channel) => (colour << 8) | channel);
  const mixed = Math.imul(tile, 0x9e3779b1);
  return 0xff000000 | (((Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) & 0x7f7f7f) + 0x484848);
}

/** @param {number} colour */
function cssOf(colour) {
  return `rgb(${colour & 255} ${(colour >> 8) & 255} ${(colour >> 16) & 255} / ${(colour >>> 24) / 255})`;
}

/**
 * @param {Layer} layer
 * @param {Frame} cells
 * @returns {Frame | null}
 */
function cellsOnScreen(layer, [x, y, width, height]) {
  return onScreen([...cornerOf(layer, x, y), width * layer.looks.cell[0], height * layer.looks.cell[1]]);
}

/** Shows how far the dense layers reach, in the colour of the floor's background. @param {Layer[]} layers */
function paintGround(layers) {
  const background = at(state.floor.changes, shownStep())?.background;
  context.fillStyle = background ? cssOf(colourOf(background, kept.sprites.get(background))) : "#262a32";
  for (const layer of layers) {
    const frame = layer.size && cellsOnScreen(layer, [0, 0, ...layer.size]);
    if (frame) context.fillRect(...frame);
  }
}

/** @param {Layer} layer */
function paintLayer(layer) {
  const { blocks, bounds } = index.cells[layer.cells];
  if (!bounds) return;
  const [[left, top], [right, bottom]] = [toMap(0, 0), toMap(canvas.clientWidth, canvas.clientHeight)].map((corner) =>
    cellAt(layer, corner),
  );
  const first = [Math.max(bounds[0], left - REACH), Math.max(bounds[1], top - REACH)];
  const last = [Math.min(bounds[2], right + REACH), Math.min(bounds[3], bottom + REACH)];
  const hasArt = kept.sprites.size > 0 && !layer.looks.has_values;
  const drawsSprites = hasArt && (last[0] - first[0]) * (last[1] - first[1]) < MOST_SPRITES;
  context.globalAlpha = layer.looks.opacity;
  for (const block of blocks) {
    const corner = [block[0] * SIDE, block[1] * SIDE];
    if (corner.some((start, axis) => start > last[axis] || start + SIDE <= first[axis])) continue;
    if (drawsSprites) ifUnpacked(() => paintSprites(layer, block, first, last));
    else paintColours(layer, block, hasArt);
  }
}

/**
 * @param {Layer} layer
 * @param {Block} block
 * @param {number[]} first The top left cell that can be in sight.
 * @param {number[]} last The bottom right one.
 */
function paintSprites(layer, block, first, last) {
  const [tiles, left, top] = [tilesOf(layer, block, shownStep()), block[0] * SIDE, block[1] * SIDE];
  for (let y = Math.max(top, first[1]); y <= Math.min(top + SIDE - 1, last[1]); y++) {
    for (let x = Math.max(left, first[0]); x <= Math.min(left + SIDE - 1, last[0]); x++) {
      const tile = tiles[(y - top) * SIDE + x - left];
      if (tile === layer.empty) continue;
      const [sprite, [cellLeft, cellTop]] = [kept.sprites.get(tile), cornerOf(layer, x, y)];
      const [width, height] = sprite && !sprite.is_stretched ? sprite.frame.slice(2) : layer.looks.cell;
      paintTile(tile, [cellLeft, cellTop + layer.looks.cell[1] - height, width, height]);
    }
  }
}

/**
 * @param {number} tile
 * @param {Frame} frame
 */
function paintTile(tile, [left, top, width, height]) {
  const sprite = kept.sprites.get(tile);
  const target = onScreen([left + (sprite?.offset[0] ?? 0), top + (sprite?.offset[1] ?? 0), width, height]);
  if (target && sprite) {
    context.drawImage(sheets[sprite.sheet], ...sprite.frame, ...target);
  } else if (target) {
    context.fillStyle = cssOf(colourOf(tile));
    context.fillRect(...target);
  }
}

/**
 * Draws a block from a picture with at most a pixel for each cell. An outdated picture serves until there is time.
 * @param {Layer} layer
 * @param {Block} block
 * @param {boolean} hasArt
 */
function paintColours(layer, block, hasArt) {
  const target = cellsOnScreen(layer, [block[0] * SIDE, block[1] * SIDE, SIDE, SIDE]);
  if (!target) return;
  const side = Math.min(SIDE, 2 ** Math.ceil(Math.log2(target[2] * devicePixelRatio)));
  const [key, version] = [`${layer.cells} ${block[0]} ${block[1]}`, `${versionOf(layer, block, shownStep())} ${side}`];
  if (pictures.get(key)?.version !== version) {
    ifInTime(() => pictures.set(key, { version, picture: pictureOf(layer, block, hasArt, side) }));
  }
  const picture = pictures.get(key)?.picture;
  if (picture) context.drawImage(picture, ...target);
}

/**
 * @param {Layer} layer
 * @param {Block} block
 * @param {boolean} hasArt
 * @param {number} side
 */
function pictureOf(layer, block, hasArt, side) {
  const [tiles, image] = [tilesOf(layer, block, shownStep()), new ImageData(SIDE, SIDE)];
  const pixels = new Uint32Array(image.data.buffer);
  for (let cell = 0, tile = layer.empty, colour = 0; cell < pixels.length; cell++) {
    if (tiles[cell] !== tile) {
      tile = tiles[cell];
      colour = tile === layer.empty ? 0 : colourOf(tile, hasArt ? kept.sprites.get(tile) : undefined);
    }
    pixels[cell] = colour;
  }
  contextOf(scratch).putImageData(image, 0, 0);
  const picture = new OffscreenCanvas(side, side);
  contextOf(picture).drawImage(scratch, 0, 0, side, side);
  kept.pixels += side * side;
  return picture;
}

function paintObjects() {
  const objects = (objectsOn.get(state.floor.id) ?? []).map(([, changes]) => changes);
  for (const entity of objects.map((changes) => at(changes, shownStep()))) {
    if (entity?.cluster !== state.floor.id || !entity.frame) continue;
    if (entity.object?.tile) paintTile(entity.object.tile, entity.frame);
    else outline([onScreen(entity.frame)], OUTLINE, 1);
  }
  const changed = state.marksChanges ? objects.filter((changes) => differsFromShipped(changes, state.step)) : [];
  const sides = changed.flatMap((changes) => [at(changes, 0), at(changes, state.step)]);
  context.setLineDash([5, 3]);
  outline(
    sides.map((entity) => (entity?.cluster === state.floor.id && entity.frame ? onScreen(entity.frame) : null)),
    MARK,
    3,
  );
  context.setLineDash([]);
}

/**
 * Frames too small to see are drawn larger.
 * @param {(Frame | null)[]} frames
 * @param {string} colour
 * @param {number} width
 */
function outline(frames, colour, width) {
  Object.assign(context, { strokeStyle: colour, lineWidth: width });
  for (const frame of frames) {
    if (!frame) continue;
    const [across, down] = [Math.max(frame[2], 6), Math.max(frame[3], 6)];
    context.strokeRect(frame[0] - (across - frame[2]) / 2, frame[1] - (down - frame[3]) / 2, across, down);
  }
}

/** @param {Uint16Array} cells */
function summarise(cells) {
  const squares = new Set(cells.map((cell) => cell & 0xf0f0));
  const columns = cells.map((cell) => cell & 255);
  const [left, right] = [columns.reduce((a, b) => Math.min(a, b), SIDE), columns.reduce((a, b) => Math.max(a, b), 0)];
  const [top, bottom] = [cells[0] >> 8, cells[cells.length - 1] >> 8];
  return {
    cells,
    squares: [...squares],
    bounds: /** @type {Frame} */ ([left, top, right - left + 1, bottom - top + 1]),
  };
}

/**
 * Frames each changed cell, or from further away each square or block that has any.
 * @param {Pair} pair
 * @param {Layer} layer
 */
function paintMarks(pair, layer) {
  const cellPixels = layer.looks.cell[0] * camera.zoom;
  for (const block of touchedBlocks(pair)) {
    const [left, top, key] = [block[0] * SIDE, block[1] * SIDE, `${layer.z} ${block[0]} ${block[1]}`];
    if (!cellsOnScreen(layer, [left, top, SIDE, SIDE])) continue;
    if (marks.get(key)?.step !== state.step) {
      ifInTime(() => marks.set(key, { step: state.step, ...summarise(changedCells(pair, block, state.step)) }));
    }
    const found = marks.get(key);
    if (!found?.cells.length) continue;
    const around = (/** @type {Iterable<number>} */ cells, /** @type {number} */ side) =>
      Array.from(cells, (cell) => cellsOnScreen(layer, [left + (cell & 255), top + (cell >> 8), side, side]));
    const [x, y, width, height] = found.bounds;
    if (cellPixels >= 8 || found.cells.length <= 16) outline(around(found.cells, 1), MARK, 2);
    else if (cellPixels >= 0.75) outline(around(found.squares, 16), MARK, 2);
    else outline([cellsOnScreen(layer, [left + x, top + y, width, height])], MARK, 2);
  }
}

function paintCursor() {
  if (!state.point) return;
  const { cell } = state.floor;
  const [left, top] = state.point.map((pixel, axis) => Math.floor(pixel / cell[axis]) * cell[axis]);
  outline([onScreen([left, top, ...cell])], CURSOR, 1.5);
}
