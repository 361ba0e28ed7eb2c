// Connects the controls to the state, and the state to the map and the lists.

import { SIDE, changedCells, touchedBlocks, whenUnpacked } from "#blocks";
import { approach, canvas, fit, zoomBy } from "#camera";
import { at, differsFromShipped, firstStep, index, isEverChanged, lastStep, layerPairs, objectsOn } from "#data";
import { SHIPPED, showDetails, tablesAt } from "#details";
import { byId, make } from "#dom";
import { ZOOM_STEP, listen } from "#input";
import { showList, startLists } from "#lists";
import { redraw } from "#paint";
import { cornerOf, isShown, layerKey, shownStep, state } from "#state";

/** @import { Floor } from "#data" */
/** @import { Place } from "#lists" */

const floorChoice = byId("floor", HTMLSelectElement);
const [shipped, saved, marks, slider] = ["shipped", "saved", "marks", "step"].map((id) => byId(id, HTMLInputElement));
const [layers, notice] = [byId("layers", HTMLFieldSetElement), byId("notice", HTMLElement)];

/**
 * @param {string} name
 * @param {boolean} checked
 * @param {(isChecked: boolean) => void} set
 */
function checkbox(name, checked, set) {
  const box = make("input", { type: "checkbox", checked });
  box.oninput = () => {
    set(box.checked);
    redraw();
  };
  return make("label", {}, box, " ", name);
}

function showLayers() {
  const boxes = layerPairs(state.floor, state.step).map(({ layer }) =>
    checkbox(layer.name ?? `z ${layer.z}`, isShown(layer), (isChecked) =>
      state.shownLayers.set(layerKey(layer), isChecked),
    ),
  );
  const objects = checkbox("objects", state.showsObjects, (isChecked) => (state.showsObjects = isChecked));
  layers.replaceChildren(make("legend", {}, "Layers"), ...boxes, objects);
}

function showMap() {
  const absence = state.showsShipped ? "This floor is not shipped." : "The save does not have this floor.";
  notice.textContent =
    index.floors.length === 0 ? "There are no floors." : at(state.floor.changes, shownStep()) ? "" : absence;
  redraw();
}

/** @param {Floor} floor */
function showFloor(floor) {
  Object.assign(state, { floor, point: null });
  floorChoice.selectedIndex = index.floors.indexOf(floor);
  fit();
  showLayers();
  showDetails(() => []);
  showMap();
}

function showStep() {
  if (index.replay) {
    const number = state.step - firstStep;
    slider.ariaValueText = String(BigInt(index.replay.first_step) + BigInt(number));
    byId("step-name", HTMLOutputElement).value = `${slider.ariaValueText} ${index.replay.data[number]}`;
  }
  showLayers();
  showDetails();
  showList();
  showMap();
}

/** @param {boolean} showsShipped */
function showSide(showsShipped) {
  state.showsShipped = shipped.checked = showsShipped;
  saved.checked = !showsShipped;
  showMap();
}

/** @param {[number, number]} point */
function choose(point) {
  state.point = point;
  showDetails(() => tablesAt(point));
  redraw();
}

/** @param {Place} place */
function goTo({ floor, point }) {
  const wanted = index.floors.find(({ id }) => id === floor);
  if (!wanted) return;
  if (wanted !== state.floor) showFloor(wanted);
  approach(point);
  choose(point);
}

/**
 * The middle of each changed object and cell, floor by floor from the one that is shown.
 * @param {number} step
 * @returns {AsyncGenerator<Place>}
 */
async function* changedPlaces(step) {
  const first = index.floors.indexOf(state.floor);
  for (const floor of [...index.floors.slice(first), ...index.floors.slice(0, first)]) {
    for (const [, changes] of objectsOn.get(floor.id) ?? []) {
      const entity = [at(changes, step), at(changes, 0)].find((side) => side?.cluster === floor.id);
      const frame = differsFromShipped(changes, step) && entity?.frame;
      if (frame) yield { floor: floor.id, point: [frame[0] + frame[2] / 2, frame[1] + frame[3] / 2] };
    }
    for (const pair of layerPairs(floor, step)) {
      for (const block of touchedBlocks(pair)) {
        for (const cell of await whenUnpacked(() => changedCells(pair, block, step))) {
          const [x, y] = [block[0] * SIDE + (cell & 255), block[1] * SIDE + (cell >> 8)];
          yield { floor: floor.id, point: cornerOf(pair.layer, x + 0.5, y + 0.5) };
        }
      }
    }
  }
}

/** It starts over when the user chooses another floor or step. @type {AsyncGenerator<Place> | null} */
let tour = null;

async function nextChange() {
  canvas.ariaBusy = "true";
  let next = await tour?.next();
  if (!next || next.done) next = await (tour = changedPlaces(state.step)).next();
  if (next.done) notice.textContent = "No cell and no object is changed.";
  else goTo(next.value);
  redraw();
}

document.title = byId("file", HTMLElement).textContent = index.file;
byId("shipped-name", HTMLElement).textContent = SHIPPED;
floorChoice.append(
  ...index.floors.map((floor) =>
    make("option", { value: floor.id }, floor.id + (isEverChanged(floor) ? " \u25cf" : "")),
  ),
);
floorChoice.oninput = () => {
  tour = null;
  showFloor(index.floors[floorChoice.selectedIndex]);
};
shipped.oninput = saved.oninput = () => showSide(shipped.checked);
marks.oninput = () => {
  state.marksChanges = marks.checked;
  redraw();
};
byId("steps", HTMLElement).hidden = !index.replay;
Object.assign(slider, { min: firstStep, max: lastStep, value: lastStep });
slider.oninput = () => {
  [state.step, tour] = [slider.valueAsNumber, null];
  showStep();
};
const buttons = { next: nextChange, fit, "zoom-in": () => zoomBy(ZOOM_STEP), "zoom-out": () => zoomBy(1 / ZOOM_STEP) };
for (const [id, act] of Object.entries(buttons)) {
  byId(id, HTMLButtonElement).onclick = () => {
    act();
    redraw();
  };
}
listen({ choose, nextChange, switchSide: () => showSide(!state.showsShipped) });
new ResizeObserver(redraw).observe(canvas);
startLists(goTo);
showStep();
showFloor(state.floor);
