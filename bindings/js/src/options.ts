// The options of saves and loads.

import { type Bytes, type Struct, copyIn, numbers, numbersAt, structs, text, textAt, texts } from "./calls.js";
import { numberOf } from "./errors.js";
import { bytesAt } from "./instance.js";
import * as raw from "./raw.js";

/** An entity's id. It survives saves and loads, and equal ids are the same key of a Map. 0n is none. */
export type Entity = bigint;

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const LEVELS = ["none", "low", "high"] as const;
export const SAVE_KINDS = [
  "world",
  "floors",
  "clusters",
  "chunks",
  "entities",
  "ids",
  "events",
  "sections",
  "update",
] as const;
export const OWNERS = ["any", "self", "other"] as const;
const ON_UPDATE = ["merge", "resetFloors", "refuse", "preferUpdate"] as const;

/** "low" is quick, for autosaves. "high" is small. The level never changes what is loaded. */
export type Level = (typeof LEVELS)[number];
export type SaveKind = (typeof SAVE_KINDS)[number];
export type Owner = (typeof OWNERS)[number];

/** What a load menu shows. */
export interface Details {
  title: string;
  gameVersion: string;
  time: Date;
  playTimeMs: number;
  values: Record<string, string>;
  thumbnail: Uint8Array;
}

const SAVE_FLAGS = {
  activeFloorsOnly: raw.TV_SAVE_ACTIVE_FLOORS_ONLY,
  withoutEvents: raw.TV_SAVE_WITHOUT_EVENTS,
  withoutSections: raw.TV_SAVE_WITHOUT_SECTIONS,
  standalone: raw.TV_SAVE_STANDALONE,
  unload: raw.TV_SAVE_UNLOAD,
  withoutBackup: raw.TV_SAVE_WITHOUT_BACKUP,
  smallest: raw.TV_SAVE_SMALLEST,
};
const LOAD_FLAGS = { preview: raw.TV_LOAD_PREVIEW, asNew: raw.TV_LOAD_AS_NEW, replace: raw.TV_LOAD_REPLACE };

/** The fields and flags of `tv_save_options`. With none, it is the whole world at the level "low". */
export interface SaveOptions extends Partial<Record<keyof typeof SAVE_FLAGS, boolean>> {
  level?: Level;
  kind?: SaveKind;
  details?: Partial<Omit<Details, "thumbnail">> & { thumbnail?: Bytes };
  floors?: readonly string[];
  clusters?: readonly string[];
  chunks?: readonly number[];
  entities?: ArrayLike<Entity>;
  group?: string;
  owner?: Owner;
  /** Only for a patch. */
  areas?: readonly (Rect & { floor: string })[];
  /** Only for a patch. */
  types?: readonly string[];
}

/** The fields and flags of `tv_load_options`. */
export interface LoadOptions extends Partial<Record<keyof typeof LOAD_FLAGS, boolean>> {
  cluster?: string;
  onUpdate?: (typeof ON_UPDATE)[number];
  maxDecodedBytes?: number;
  maxLayerCells?: number;
  maxFloors?: number;
  maxEntities?: number;
}

function flagsOf(flags: Record<string, number>, options: object): number {
  return Object.entries(options).reduce((all, [name, isSet]) => all | (isSet ? (flags[name] ?? 0) : 0), 0);
}

function detailsStruct({
  title,
  gameVersion,
  time,
  playTimeMs = 0,
  values = {},
  thumbnail,
}: NonNullable<SaveOptions["details"]>): number {
  const [[keys, pair_count], [pointer, thumbnail_size]] = [
    texts(Object.keys(values)),
    thumbnail ? copyIn(thumbnail) : [0, 0],
  ];
  return structs("tv_details", {
    title: text(title),
    game_version: text(gameVersion),
    keys,
    values: texts(Object.values(values))[0],
    pair_count,
    thumbnail: pointer,
    thumbnail_size,
    time: BigInt(Math.floor((time?.getTime() ?? 0) / 1000)),
    play_time_ms: BigInt(Math.round(playTimeMs)),
  });
}

export function detailsOf(details: Struct<"tv_details">): Details {
  const [keys, values] = [details.keys, details.values].map((list) =>
    numbersAt("u32", list, details.pair_count).map(textAt),
  );
  return {
    title: textAt(details.title),
    gameVersion: textAt(details.game_version),
    time: new Date(Number(details.time) * 1000),
    playTimeMs: Number(details.play_time_ms),
    values: Object.fromEntries(keys.map((key, index) => [key, values[index]])),
    thumbnail: bytesAt(details.thumbnail, details.thumbnail_size).slice(),
  };
}

/** The level, and a pointer to the rest. */
export function saveArguments(options: SaveOptions = {}, moreFlags = 0): [level: number, options: number] {
  if (typeof options !== "object") throw new TypeError(`the options must be an object, such as { level: "high" }`);
  const [[floors, floor_count], [clusters, cluster_count], [types, type_count]] = [
    options.floors,
    options.clusters,
    options.types,
  ].map((list) => texts(list));
  const [[chunks, chunk_count], [entities, entity_count]] = [
    numbers("u32", options.chunks),
    numbers("u64", options.entities),
  ];
  const areas = (options.areas ?? []).map((area) => ({ ...area, floor: text(area.floor) }));
  const pointer = structs("tv_save_options", {
    ...{ floors, floor_count, clusters, cluster_count, types, type_count, chunks, chunk_count, entities, entity_count },
    flags: flagsOf(SAVE_FLAGS, options) | moreFlags,
    kind: numberOf(SAVE_KINDS, options.kind ?? "world"),
    details: options.details && detailsStruct(options.details),
    group: text(options.group),
    owner: numberOf(OWNERS, options.owner ?? "any"),
    areas: structs("tv_area", ...areas),
    area_count: areas.length,
  });
  return [numberOf(LEVELS, options.level ?? "low"), pointer];
}

export function loadArguments(options: LoadOptions = {}): number {
  return structs("tv_load_options", {
    cluster: text(options.cluster),
    flags: flagsOf(LOAD_FLAGS, options),
    on_update: numberOf(ON_UPDATE, options.onUpdate ?? "merge"),
    max_decoded_bytes: BigInt(options.maxDecodedBytes ?? 0),
    max_layer_cells: BigInt(options.maxLayerCells ?? 0),
    max_floors: BigInt(options.maxFloors ?? 0),
    max_entities: BigInt(options.maxEntities ?? 0),
  });
}
