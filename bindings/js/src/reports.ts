// What a load has to tell, and what a save says of itself.

import {
  type Bytes,
  borrowing,
  codeOf,
  copyIn,
  each,
  get,
  getAll,
  getList,
  getStruct,
  getText,
  text,
  textAt,
} from "./calls.js";
import { TilevaultError, unless } from "./errors.js";
import { wasm } from "./instance.js";
import { type Details, type Entity, LEVELS, type Level, SAVE_KINDS, type SaveKind, detailsOf } from "./options.js";
import { Owned } from "./owned.js";
import * as raw from "./raw.js";

type Stripped<Name> = Name extends `TV_NOTE_${infer Code}` ? Code : never;
/** A `TV_NOTE_*` without its prefix, such as "BACKUP_USED". */
export type NoteCode = Stripped<keyof typeof raw>;

const NOTE_CODES = new Map<unknown, NoteCode>(
  Object.entries(raw).flatMap(([name, number]) =>
    name.startsWith("TV_NOTE_") ? [[number, name.replace("TV_NOTE_", "") as NoteCode]] : [],
  ),
);

export interface Note {
  code: NoteCode;
  /** The note as a sentence, for a log. */
  message: string;
  floor?: string;
  z?: number;
  name?: string;
  count: number;
}

/** A cell that the player and an update changed to different tiles. */
export interface Conflict {
  floor: string;
  z: number;
  x: number;
  y: number;
  oldTile: number;
  updateTile: number;
  playerTile: number;
}

export class Report extends Owned {
  readonly kind: SaveKind;
  readonly level: Level;

  /** @internal */
  constructor(handle: bigint) {
    super(handle, wasm.tv_report_destroy);
    const [kind, level] = getAll(["u32", "u32"], (...outs) => wasm.tv_report_get_kind(handle, outs[0], outs[1]));
    [this.kind, this.level] = [SAVE_KINDS[kind], LEVELS[level]];
  }

  get details(): Details {
    return detailsOf(getStruct("tv_details", (out) => wasm.tv_report_get_details(this.handle, out)));
  }

  get notes(): Note[] {
    return each(
      (out) => wasm.tv_report_count(this.handle, out),
      (index) => {
        const note = getStruct("tv_note", (out) => wasm.tv_report_get(this.handle, index, out));
        const [floor, name] = [note.floor, note.name].map((pointer) => textAt(pointer) || undefined);
        const z = note.has_z ? note.z : undefined;
        return {
          code: NOTE_CODES.get(note.code)!,
          message: textAt(note.message),
          floor,
          z,
          name,
          count: Number(note.count),
        };
      },
    );
  }

  get conflicts(): Conflict[] {
    return each(
      (out) => wasm.tv_report_count_conflicts(this.handle, out),
      (index) => {
        const { floor, z, x, y, ...tiles } = getStruct("tv_conflict", (out) =>
          wasm.tv_report_get_conflict(this.handle, index, out),
        );
        return {
          floor: textAt(floor),
          z,
          x,
          y,
          oldTile: tiles.old_tile,
          updateTile: tiles.update_tile,
          playerTile: tiles.player_tile,
        };
      },
    );
  }

  /** The id that each saved entity has now, where that is another. */
  get changedIds(): Map<Entity, Entity> {
    const saved = getList("u64", (...room) => wasm.tv_report_list_ids(this.handle, ...room));
    return new Map(saved.map((id) => [id, get("u64", (out) => wasm.tv_report_map_id(this.handle, id, out))]));
  }

  /** The id that a floor of the save's release has now. */
  mapFloor(floor: string): string | undefined {
    return unless("NOT_FOUND", () => getText((...room) => wasm.tv_report_map_floor(this.handle, text(floor), ...room)));
  }

  /** Where a cell of the save's release is now. */
  mapCell(floor: string, layer: string | null, x: number, y: number): [x: number, y: number] | undefined {
    const call = (...outs: number[]) =>
      wasm.tv_report_map_cell(this.handle, text(floor), text(layer), x, y, outs[0], outs[1]);
    return unless("NOT_FOUND", () => getAll(["i32", "i32"], call));
  }

  /** The value that a tile of the save's release has now. */
  mapTile(floor: string, layer: string | null, tile: number): number | undefined {
    return unless("NOT_FOUND", () =>
      get("u32", (out) => wasm.tv_report_map_tile(this.handle, text(floor), text(layer), tile, out)),
    );
  }
}

/** One line of a load menu. */
export interface SaveInfo {
  name: string;
  /** Why the slot's own save cannot be loaded. */
  error?: TilevaultError;
  /** The other fields are then those of the backup, which a load would take. */
  fromBackup: boolean;
  kind: SaveKind;
  level: Level;
  /** The release that it was made on, or 0n if it stands alone. */
  release: bigint;
  size: number;
  isSealed: boolean;
  details: Details;
}

export function catalog(create: (out: number) => number): SaveInfo[] {
  return borrowing(create, wasm.tv_catalog_destroy, (handle) =>
    each(
      (out) => wasm.tv_catalog_count(handle, out),
      (index) => {
        const info = getStruct("tv_save_info", (out) => wasm.tv_catalog_get(handle, index, out));
        return {
          name: textAt(info.name),
          error: info.status === raw.TV_OK ? undefined : new TilevaultError(codeOf(info.status), textAt(info.message)),
          fromBackup: info.from_backup !== 0,
          kind: SAVE_KINDS[info.kind],
          level: LEVELS[info.level],
          release: info.release,
          size: Number(info.size),
          isSealed: info.is_sealed !== 0,
          details: detailsOf(getStruct("tv_details", (out) => wasm.tv_catalog_get_details(handle, index, out))),
        };
      },
    ),
  );
}

/** Checks the checksums of a save, and describes it. */
export function describeSave(bytes: Bytes): SaveInfo {
  return catalog((out) => wasm.tv_save_describe(...copyIn(bytes), out))[0];
}
