// Components as objects, from one declaration of their fields.

import { type Bytes, asBytes, decoder, utf8 } from "./calls.js";
import { numberOf } from "./errors.js";
import { KINDS, type Kind, type NumberOf, layOut, writeNumber } from "./numbers.js";
import { TV_FIELD_I8 } from "./raw.js";

const FIELD_KINDS = [
  "i8",
  "i16",
  "i32",
  "i64",
  "u8",
  "u16",
  "u32",
  "u64",
  "f32",
  "f64",
  "bool",
  "entity",
  "text",
  "bytes",
] as const;
export type FieldKind = (typeof FIELD_KINDS)[number];

export interface Field {
  kind: FieldKind;
  /** The length of an array, or the bytes of a text. */
  count?: number;
  /** The name that older saves have for it. */
  oldName?: string;
  /** For a value that lacks the field, as one in an older save may. */
  default?: unknown;
}

/** Such as `{ hp: "i32", name: { kind: "text", count: 16 } }`. */
export type Fields = Record<string, FieldKind | Field>;

type Element<K> = K extends "bool" ? boolean : K extends "entity" ? bigint : NumberOf<K>;
type FieldValue<F> = F extends { kind: "text" }
  ? string
  : F extends { kind: "bytes" }
    ? Uint8Array
    : F extends { kind: infer K; count: number }
      ? Element<K>[]
      : F extends { kind: infer K }
        ? Element<K>
        : Element<F>;
/** The object that has these fields. */
export type ValueOf<F extends Fields> = { -readonly [Name in keyof F]: FieldValue<F[Name]> };

/** Turns values into the bytes that are stored, and back. */
export interface Codec<In, Out> {
  encode(value: In): Uint8Array;
  decode(bytes: Uint8Array): Out;
}

interface Placed extends Field {
  name: string;
  offset: number;
  /** Of one element. */
  stored: Kind;
}

function storedAs(kind: FieldKind): Kind {
  return kind === "entity" ? "u64" : kind in KINDS ? (kind as Kind) : "u8";
}

/** The fields lie as in a C struct, so that other languages can share the type. */
export class Layout<F extends Fields> implements Codec<Partial<ValueOf<F>>, ValueOf<F>> {
  readonly fields: Placed[];
  readonly size: number;
  readonly defaults: Uint8Array;

  constructor(declared: F) {
    const fields = Object.entries(declared).map(
      ([name, field]) => ({ name, ...(typeof field === "string" ? { kind: field } : field) }) as Placed,
    );
    const { offsets, size } = layOut(fields.map(({ kind, count }) => [KINDS[storedAs(kind)].size, count ?? 1]));
    this.fields = fields.map((field, index) => ({ ...field, offset: offsets[index], stored: storedAs(field.kind) }));
    this.size = size;
    this.defaults = new Uint8Array(size);
    this.fields
      .filter((field) => field.default !== undefined)
      .forEach((field) => write(field, this.defaults, field.default));
  }

  static numberOf({ kind }: Field): number {
    return numberOf(FIELD_KINDS, kind, TV_FIELD_I8);
  }

  /** A field that is left out gets its default. */
  encode(value: Partial<ValueOf<F>>): Uint8Array {
    const bytes = this.defaults.slice();
    for (const [name, given] of Object.entries(value)) {
      const field = this.fields.find((each) => each.name === name);
      if (!field) throw new TypeError(`the type has no field ${JSON.stringify(name)}`);
      if (given !== undefined) write(field, bytes, given);
    }
    return bytes;
  }

  decode(bytes: Uint8Array): ValueOf<F> {
    return Object.fromEntries(this.fields.map((field) => [field.name, read(field, bytes)])) as ValueOf<F>;
  }
}

function write({ name, kind, count, offset, stored }: Placed, bytes: Uint8Array, value: unknown): void {
  if (kind === "text" || kind === "bytes") {
    const [given, room] = [kind === "text" ? utf8(value as string) : asBytes(value as Bytes), count ?? 1];
    if (given.length > room) throw new RangeError(`${name} has room for ${room} bytes, and not for ${given.length}`);
    return bytes.fill(0, offset, offset + room).set(given, offset);
  }
  const elements = count === undefined ? [value] : Array.from(value as ArrayLike<unknown>);
  if (elements.length !== (count ?? 1))
    throw new RangeError(`${name} needs ${count} elements, and has ${elements.length}`);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  elements.forEach((element, index) => {
    writeNumber(
      view,
      offset + index * KINDS[stored].size,
      stored,
      kind === "bool" ? Number(Boolean(element)) : element,
      name,
    );
  });
}

function read({ kind, count, offset, stored }: Placed, bytes: Uint8Array): unknown {
  if (kind === "text" || kind === "bytes") {
    const own = bytes.slice(offset, offset + (count ?? 1));
    return kind === "bytes" ? own : decoder.decode(own).split("\0")[0];
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const element = (index: number) => {
    const number = KINDS[stored].read(view, offset + index * KINDS[stored].size);
    return kind === "bool" ? number !== 0 : number;
  };
  return count === undefined ? element(0) : Array.from({ length: count }, (_, index) => element(index));
}

export function joined(pieces: readonly Uint8Array[]): Uint8Array {
  const all = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  pieces.reduce((offset, piece) => (all.set(piece, offset), offset + piece.length), 0);
  return all;
}

export function listOf<F extends Fields>(layout: Layout<F>): Codec<readonly Partial<ValueOf<F>>[], ValueOf<F>[]> {
  const { size } = layout;
  return {
    encode: (values) => joined(values.map((value) => layout.encode(value))),
    decode: (bytes) =>
      Array.from({ length: bytes.length / size }, (_, index) => layout.decode(bytes.subarray(index * size))),
  };
}

export const BYTES: Codec<Bytes, Uint8Array> = { encode: asBytes, decode: (bytes) => bytes };
export const TAG: Codec<true | void, true> = { encode: () => new Uint8Array(), decode: () => true };
