// The pointer and the keys on the map.

import { camera, canvas, fit, pan, reveal, toMap, zoomBy } from "#camera";
import { redraw } from "#paint";
import { state } from "#state";

/** A pointer that moves fewer pixels than this has clicked. */
const SLOP = 4;
const PAN_PIXELS = 120;
export const ZOOM_STEP = 1.5;
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/** @typedef {{choose: (point: [number, number]) => void, switchSide: () => void, nextChange: () => void}} Actions */

/** @param {Actions} actions */
function listenToPointer({ choose }) {
  /** @type {{x: number, y: number, hasMoved: boolean} | null} */
  let drag = null;
  canvas.onpointerdown = (event) => {
    drag = { x: event.clientX, y: event.clientY, hasMoved: false };
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = ({ clientX: x, clientY: y }) => {
    if (!drag || (!drag.hasMoved && Math.hypot(x - drag.x, y - drag.y) < SLOP)) return;
    pan(drag.x - x, drag.y - y);
    drag = { x, y, hasMoved: true };
    redraw();
  };
  canvas.onpointerup = (event) => {
    if (drag && !drag.hasMoved) choose(toMap(event.offsetX, event.offsetY));
    drag = null;
  };
  canvas.onpointercancel = () => (drag = null);
  const zoom = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 40;
    zoomBy(ZOOM_STEP ** (-pixels / 120), event.offsetX, event.offsetY);
    redraw();
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}

/** @param {Actions} actions */
function listenToKeys({ choose, switchSide, nextChange }) {
  const zoomIn = () => zoomBy(ZOOM_STEP);
  const commands = new Map([
    ["+", zoomIn],
    ["=", zoomIn],
    ["-", () => zoomBy(1 / ZOOM_STEP)],
    ["0", fit],
    ["s", switchSide],
    ["n", nextChange],
  ]);
  canvas.onkeydown = (event) => {
    const [arrow, command] = [ARROWS.get(event.key), commands.get(event.key.toLowerCase())];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || command)) return;
    event.preventDefault();
    command?.();
    if (arrow && event.shiftKey) {
      pan(arrow[0] * PAN_PIXELS, arrow[1] * PAN_PIXELS);
    } else if (arrow) {
      const [x, y] = state.point?.map((pixel, axis) => pixel + arrow[axis] * state.floor.cell[axis]) ?? [
        camera.x,
        camera.y,
      ];
      choose([x, y]);
      reveal([x, y]);
    }
    redraw();
  };
}

/** @param {Actions} actions */
export function listen(actions) {
  listenToPointer(actions);
  listenToKeys(actions);
}
