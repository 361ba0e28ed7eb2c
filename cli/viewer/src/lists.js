// The searchable lists beside the map.

import { at, differsFromShipped, index, layersAt } from "#data";
import { comparison, entityName, essentials, flatten, plainTable, showDetails } from "#details";
import { byId, make } from "#dom";
import { cornerOf, state } from "#state";

/** @import { Changes, Sizes } from "#data" */
/** @import { Table } from "#details" */
/** @typedef {{floor: string, point: [number, number]}} Place */
/**
 * @typedef {object} Row
 * @property {string} name
 * @property {boolean} isChanged
 * @property {() => string} summary
 * @property {() => Table} table
 * @property {() => Place | undefined} [place]
 */

const MOST_ROWS = 200;
/** A search looks at this many rows, and then lets the page answer. */
const ROWS_AT_ONCE = 2000;
const choice = byId("list", HTMLSelectElement);
const search = byId("search", HTMLInputElement);
const onlyChanged = byId("only-changed", HTMLInputElement);
const shown = byId("rows", HTMLUListElement);

/**
 * @template T
 * @param {string} name
 * @param {Changes<T>} changes
 * @param {(value: T) => string} summarise
 * @param {(value: T) => unknown} [pick]
 * @returns {Row[]}
 */
function rowOf(name, changes, summarise, pick) {
  const [before, after] = [at(changes, 0), at(changes, state.step)];
  if (before === null && after === null) return [];
  const summary = () => (after === null ? `removed; was ${summarise(/** @type {T} */ (before))}` : summarise(after));
  return [
    { name, isChanged: differsFromShipped(changes, state.step), summary, table: () => comparison(name, changes, pick) },
  ];
}

/**
 * @param {string} name
 * @param {string} summary
 * @param {unknown} details
 * @returns {Row}
 */
function plainRow(name, summary, details, isChanged = true) {
  return { name, isChanged, summary: () => summary, table: () => plainTable(name, details) };
}

function entities() {
  return index.entities.flatMap(([id, changes]) => {
    const summarise = (/** @type {import("#data").Entity} */ entity) =>
      flatten(essentials(entity))
        .map(([path, value]) => `${path.replace(/^components\./, "")} ${value}`)
        .join(", ");
    const place = () => {
      const { cluster, frame } = at(changes, state.step) ?? at(changes, 0) ?? { cluster: "" };
      return (
        frame && /** @type {Place} */ ({ floor: cluster, point: [frame[0] + frame[2] / 2, frame[1] + frame[3] / 2] })
      );
    };
    return rowOf(entityName(id, changes), changes, summarise, essentials).map((row) => ({ ...row, place }));
  });
}

function conflicts() {
  return index.conflicts.map((conflict) => {
    const { floor, z, x, y, old, update, player } = conflict;
    const place = () => {
      const its = index.floors.find(({ id }) => id === floor);
      const layer = its && layersAt(its, state.step).find((each) => each.z === z);
      return layer && { floor, point: cornerOf(layer, x + 0.5, y + 0.5) };
    };
    return {
      ...plainRow(`${floor} ${x},${y}`, `was ${old}, the update has ${update}, the player ${player}`, conflict),
      place,
    };
  });
}

function setAside() {
  const batches = index.batches.map(({ release, edits }) => plainRow("All edits", `made on release ${release}`, edits));
  return [...index.set_aside.map((message) => plainRow("Set aside", message, { message })), ...batches];
}

function bytes() {
  const { info } = index;
  const row = (/** @type {string} */ name, /** @type {number} */ size, /** @type {unknown} */ details) =>
    plainRow(name, `${size.toLocaleString("en")} bytes, ${((100 * size) / info.bytes).toFixed(1)}%`, details, false);
  const rows = (/** @type {string} */ what, /** @type {Sizes} */ sizes = []) =>
    sizes.toSorted((a, b) => b.bytes - a.bytes).map((size) => row(`${what} ${size.name ?? size.id}`, size.bytes, size));
  return [
    row("The file", info.bytes, { ...info, chunks: null, floors: null, sections: null, types: null }),
    ...(info.data_bytes ? [row("The game's own data", info.data_bytes, null)] : []),
    ...rows("Chunk", info.chunks),
    ...rows("Floor", info.floors),
    ...rows("Section", info.sections),
  ];
}

/** @type {[name: string, count: number | null, rows: () => Row[]][]} */
const LISTS = [
  ["Entities", index.entities.length, entities],
  [
    "Variables",
    index.variables.length,
    () => index.variables.flatMap(([name, changes]) => rowOf(name, changes, (value) => JSON.stringify(value))),
  ],
  [
    "Sections",
    index.sections.length,
    () =>
      index.sections.flatMap(([id, changes]) => rowOf(id, changes, (it) => `version ${it.version}, ${it.bytes} bytes`)),
  ],
  ["Set aside", index.set_aside.length, setAside],
  ["Conflicts", index.conflicts.length, conflicts],
  ["Bytes", null, bytes],
];

/** Searches ignore letter case and accents. @param {string} text */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

let newestSearch = 0;
/** @type {(place: Place) => void} */
let goTo = () => {};

export async function showList() {
  const [thisSearch, words] = [++newestSearch, plain(search.value).split(/\s+/).filter(Boolean)];
  const all = LISTS[choice.selectedIndex][2]();
  const rows = [...all.filter((row) => row.isChanged), ...all.filter((row) => !row.isChanged && !onlyChanged.checked)];
  const matches = (/** @type {Row} */ row) => {
    const text = words.length > 0 ? plain(`${row.name} ${row.summary()}`) : "";
    return words.every((word) => text.includes(word));
  };
  /** @type {Row[]} */
  const found = [];
  shown.ariaBusy = "true";
  for (let start = 0; start < rows.length && found.length <= MOST_ROWS; start += ROWS_AT_ONCE) {
    if (start > 0) await new Promise((resume) => setTimeout(resume));
    if (thisSearch !== newestSearch) return;
    found.push(...rows.slice(start, start + ROWS_AT_ONCE).filter(matches));
  }
  const hint =
    found.length > MOST_ROWS ? "There are more. Search to narrow them down." : found.length === 0 && "Nothing here.";
  shown.replaceChildren(
    ...found.slice(0, MOST_ROWS).map(toElement),
    ...(hint ? [make("li", { className: "hint" }, hint)] : []),
  );
  shown.ariaBusy = "false";
}

/** @param {Row} row */
function toElement(row) {
  const onclick = () => {
    const place = row.place?.();
    if (place) goTo(place);
    showDetails(() => [row.table()]);
  };
  const parts = [row.name, row.summary()].map((text) => make("span", {}, text));
  return make(
    "li",
    {},
    make("button", { type: "button", className: row.isChanged ? "changed" : "", onclick }, ...parts),
  );
}

/** @param {(place: Place) => void} show Shows a place on the map. */
export function startLists(show) {
  goTo = show;
  choice.append(
    ...LISTS.map(([name, count]) => make("option", { value: name }, count === null ? name : `${name} (${count})`)),
  );
  choice.selectedIndex = Math.max(
    0,
    LISTS.findIndex(([, count]) => count !== 0),
  );
  [choice, search, onlyChanged].forEach((control) => control.addEventListener("input", showList));
}
