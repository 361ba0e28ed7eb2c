// Shows the values of what is chosen, before and after.

import { tileAt, whenUnpacked } from "#blocks";
import { at, index, layerPairs, objectsOn, sheets } from "#data";
import { byId, contextOf, make } from "#dom";
import { cellAt, state } from "#state";

/** @import { Changes, Entity, Layer } from "#data" */
/** @typedef {{title: string, columns: string[], rows: [name: string, ...values: (Value | undefined)[]][]}} Table */
/** @typedef {string | {text: string, tile: number}} Value */

const MOST_ROWS = 500;
export const SHIPPED = index.has_baseline ? "Shipped" : "First step";
const panel = byId("details", HTMLElement);

/** Gives the tables for the step that is chosen then. @type {() => Table[]} */
let describe = () => [];

/** @param {() => Table[]} tables */
export function showDetails(tables = describe) {
  describe = tables;
  panel.ariaBusy = "true";
  return whenUnpacked(() => {
    const hint = make("p", { className: "hint" }, "Choose a cell, an object or a line of a list.");
    const shown = describe().flatMap(toElements);
    panel.replaceChildren(...(shown.length > 0 ? shown : [hint]));
    panel.ariaBusy = "false";
  });
}

/**
 * A tile is shown with its picture, if the page has one.
 * @param {Value | undefined} value
 */
function contentsOf(value = "none") {
  if (typeof value === "string") return [value];
  const number = state.floor.sprites.find(([tile]) => tile === value.tile)?.[1];
  if (number === undefined) return [value.text];
  const { sheet, frame } = index.sprites[number];
  const picture = make("canvas", { width: frame[2], height: frame[3] });
  contextOf(picture).drawImage(sheets[sheet], -frame[0], -frame[1]);
  return [picture, value.text];
}

/** @param {Table} table */
function toElements({ title, columns, rows }) {
  const head = make("tr", {}, make("td", {}), ...columns.map((name) => make("th", { scope: "col" }, name)));
  const lines = rows.slice(0, MOST_ROWS).map(([name, ...values]) => {
    const className = values.length === 2 && JSON.stringify(values[0]) !== JSON.stringify(values[1]) ? "changed" : "";
    return make(
      "tr",
      { className },
      make("th", { scope: "row" }, name),
      ...values.map((value) => make("td", {}, ...contentsOf(value))),
    );
  });
  const more = rows.length > MOST_ROWS ? [make("p", { className: "hint" }, `and ${rows.length - MOST_ROWS} more`)] : [];
  return [make("h2", {}, title), make("table", {}, head, ...lines), ...more];
}

/**
 * Each plain value in a tree, by its path.
 * @param {unknown} value
 * @returns {[string, string][]}
 */
export function flatten(value, path = "") {
  if (value === null || value === undefined) return [];
  const isTuple = Array.isArray(value) && value.length > 0 && value.every((item) => typeof item !== "object");
  if (typeof value !== "object" || isTuple) return [[path || "value", JSON.stringify(value)]];
  return Object.entries(value).flatMap(([name, member]) => flatten(member, path ? `${path}.${name}` : name));
}

/**
 * @param {string} title
 * @param {unknown} value
 * @returns {Table}
 */
export function plainTable(title, value) {
  return { title, columns: [], rows: flatten(value) };
}

/**
 * What differs comes first.
 * @template T
 * @param {string} title
 * @param {Changes<T>} changes
 * @param {(value: T) => unknown} pick
 * @returns {Table}
 */
export function comparison(title, changes, pick = (value) => value) {
  const [before, after] = [0, state.step].map((step) => {
    const value = at(changes, step);
    return new Map(value === null ? [] : flatten(pick(value)));
  });
  const paths = [...new Set([...before.keys(), ...after.keys()])];
  const isSame = (/** @type {string} */ path) => Number(before.get(path) === after.get(path));
  paths.sort((a, b) => isSame(a) - isSame(b));
  return { title, columns: [SHIPPED, "Saved"], rows: paths.map((path) => [path, before.get(path), after.get(path)]) };
}

/**
 * Leaves out what nearly all entities have in common.
 * @param {Entity} entity
 */
export function essentials({ object, components, ...rest }) {
  /** @type {Record<string, unknown>} */
  const usual = { enabled: true, loaded: true, foreign: false, version: 0, rotation: 0, tile: 0, name: "", class: "" };
  const unusual = (/** @type {object} */ members) =>
    Object.fromEntries(Object.entries(members).filter(([name, value]) => usual[name] !== value));
  const ofComponent = (/** @type {{fields?: object} | null} */ component) => {
    const { fields, ...flags } = component ?? { removed: true };
    const shown = { ...fields, ...unusual(flags) };
    return Object.keys(shown).length > 0 ? shown : true;
  };
  const byType = Object.fromEntries(
    Object.entries(components ?? {}).map(([key, component]) => [key, ofComponent(component)]),
  );
  return {
    ...unusual(object ?? {}),
    ...unusual(rest),
    key: undefined,
    id: undefined,
    frame: undefined,
    components: byType,
  };
}

/**
 * @param {string} id
 * @param {Changes<Entity>} changes
 */
export function entityName(id, changes) {
  return changes[0]?.[1]?.key ?? id;
}

/**
 * @param {Layer | undefined} layer
 * @param {[number, number]} point
 * @param {number} step
 */
function tileValue(layer, point, step) {
  if (!layer) return undefined;
  const [x, y] = cellAt(layer, point);
  const tile = tileAt(layer, x, y, step);
  if (tile === null) return undefined;
  if (tile === layer.empty) return layer.is_generated ? "terrain" : "empty";
  const isFlipped = tile >= 2 ** 28 && state.floor.sprites.length > 0;
  const text = isFlipped ? `${tile} (${tile % 2 ** 28}, flipped)` : String(tile);
  return layer.looks.has_values ? text : { text, tile };
}

/**
 * The cell and the objects at a point of the floor.
 * @param {[number, number]} point
 * @returns {Table[]}
 */
export function tablesAt(point) {
  const { floor, step } = state;
  const [x, y] = point.map((pixel, axis) => Math.floor(pixel / floor.cell[axis]));
  /** @type {Table["rows"]} */
  const rows = layerPairs(floor, step).map(({ layer, before, after }) => [
    layer.name ?? `z ${layer.z}`,
    tileValue(before, point, 0),
    tileValue(after, point, step),
  ]);
  const [left, top] = [x * floor.cell[0], y * floor.cell[1]];
  const touchesCell = (/** @type {Entity | null} */ entity) => {
    if (entity?.cluster !== floor.id || !entity.frame) return false;
    const [objectLeft, objectTop, width, height] = entity.frame;
    const isBeside = objectLeft >= left + floor.cell[0] || objectLeft + Math.max(width, 0.01) <= left;
    return !isBeside && objectTop < top + floor.cell[1] && objectTop + Math.max(height, 0.01) > top;
  };
  const objects = (objectsOn.get(floor.id) ?? []).filter(([, changes]) =>
    [0, step].some((each) => touchesCell(at(changes, each))),
  );
  return [
    { title: `Cell ${x},${y}`, columns: [SHIPPED, "Saved"], rows: rows.reverse() },
    ...objects.map(([id, changes]) => comparison(entityName(id, changes), changes, essentials)),
  ];
}
