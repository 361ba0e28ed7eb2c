// tilevault keeps a tile game's world, and saves only what the player changed.

import { textAt } from "./calls.js";
import { fileImports } from "./files.js";
import { adopt, wasm } from "./instance.js";
import { nodeFs } from "./node-files.js";

export type { Bytes } from "./calls.js";
export type { ComponentType } from "./component.js";
export type { View } from "./contents.js";
export type { Chunks, Clusters, Entities, EntityState, MapObject } from "./entities.js";
export { type ErrorCode, TilevaultError } from "./errors.js";
export type { Field, FieldKind, Fields, ValueOf } from "./fields.js";
export type { Floor, Picture, Tileset } from "./floor.js";
export type { History, Tracking } from "./history.js";
export type { Cell, Keep, Layer, Tiles } from "./layer.js";
export type { Details, Entity, Level, LoadOptions, Owner, Rect, SaveKind, SaveOptions } from "./options.js";
export { Recorder, type RecorderOptions, Replay } from "./replays.js";
export { type Conflict, type Note, type NoteCode, type Report, type SaveInfo, describeSave } from "./reports.js";
export type { HookInfo, Moment, Section, Sections } from "./sections.js";
export { type SlotOptions, type Slots, openSlots } from "./slots.js";
export type { Change, Snapshot } from "./snapshot.js";
export type { RemovedComponent, TypeOptions, Types } from "./types.js";
export { Update } from "./update.js";
export type { Properties, Property, Value, Variables } from "./values.js";
export { World } from "./world.js";

/** Where the WebAssembly comes from, if not from the package's own folder. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  const fs = nodeFs();
  if (source instanceof URL && source.protocol === "file:" && fs) return WebAssembly.compile(fs.readFileSync(source));
  if (typeof source === "string" || source instanceof URL) return compile(await fetch(source));
  if (source instanceof Response) {
    if (!source.ok) throw new Error(`tilevault cannot fetch ${source.url}: the server answers ${source.status}`);
    // Compiling while it streams would need the server to send the right type.
    return WebAssembly.compile(await source.arrayBuffer());
  }
  return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source as BufferSource);
}

/** Loads the library. Await it once in each page and each worker, before any other call. After a failure it can be tried again. */
export function init(source: WasmSource = new URL("./tilevault.wasm", import.meta.url)): Promise<void> {
  const load = async () => adopt(await WebAssembly.instantiate(await compile(source), { files: fileImports }));
  return (loading ??= load().catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}

/** Of the library, such as "1.1.0". */
export function version(): string {
  return textAt(wasm.tv_version());
}
