// Passing arguments to the C API, and taking its results.

import { type ErrorCode, TilevaultError } from "./errors.js";
import { bytesAt, host, memory, wasm } from "./instance.js";
import { KINDS, type Kind, type NumberOf, layOut, writeNumber } from "./numbers.js";
import { STRUCTS, TV_ERROR_BUFFER_TOO_SMALL, TV_OK } from "./raw.js";

export type Bytes = ArrayBuffer | ArrayBufferView;

const SCRATCH_BYTES = 64 << 10;
const USUAL_RESULT_BYTES = 256;
export const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];

/** Arguments lie on a stack, so that a callback can make calls of its own. What does not fit there is allocated. */
const scratch = { next: 0, end: 0, allocated: [] as [room: number, words: number][] };
/** What a callback of the call under way has thrown. */
let thrown: { error: unknown } | undefined;

function allocate(words: number): number {
  const room = host().allocate(words) >>> 0;
  if (room === 0) throw new TilevaultError("OUT_OF_MEMORY", `there is no memory for ${8 * words} bytes`);
  return room;
}

/** Zeroed memory that lasts until the call ends. */
export function room(length: number): number {
  const words = Math.ceil(length / 8) || 1;
  if (words >= 2 ** 28) throw new TilevaultError("TOO_LARGE", `${length} bytes are too many for WebAssembly`);
  if (scratch.next + 8 * words > scratch.end) {
    scratch.allocated.push([allocate(words), words]);
    return scratch.allocated[scratch.allocated.length - 1][0];
  }
  const pointer = scratch.next;
  scratch.next += 8 * words;
  for (let at = pointer, view = memory(); at < scratch.next; at += 8) view.setFloat64(at, 0);
  return pointer;
}

/** Frees the arguments that `work` makes when it ends. */
export function scoped<T>(work: () => T): T {
  if (scratch.end === 0) scratch.end = (scratch.next = allocate(SCRATCH_BYTES / 8)) + SCRATCH_BYTES;
  const [next, count, outer] = [scratch.next, scratch.allocated.length, thrown];
  thrown = undefined;
  try {
    return work();
  } finally {
    [scratch.next, thrown] = [next, outer];
    while (scratch.allocated.length > count) host().release(...scratch.allocated.pop()!);
  }
}

export function rethrowLater(error: unknown): void {
  thrown ??= { error };
}

export function codeOf(status: number): ErrorCode {
  return textAt(wasm.tv_status_name(status)).replace("TV_ERROR_", "") as ErrorCode;
}

export function check(status: number): void {
  if (thrown) throw thrown.error;
  if (status !== TV_OK) throw new TilevaultError(codeOf(status), textAt(wasm.tv_last_error()));
}

export function run(call: () => number): void {
  scoped(() => check(call()));
}

export function asBytes(bytes: Bytes): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (typeof bytes?.byteLength !== "number") throw new TypeError("bytes must be a typed array or an ArrayBuffer");
  return new Uint8Array(bytes);
}

/** A pointer to a copy, and its length. */
export function copyIn(bytes: Bytes): [pointer: number, length: number] {
  const source = asBytes(bytes);
  const pointer = room(source.length);
  bytesAt(pointer, source.length).set(source);
  return [pointer, source.length];
}

export function utf8(value: string): Uint8Array {
  if (typeof value !== "string")
    throw new TypeError(`a text is needed, and this is the ${typeof value} ${String(value)}`);
  if (value.includes("\0") || !value.isWellFormed()) {
    throw new TilevaultError("INVALID_ARGUMENT", `${JSON.stringify(value)} has a NUL or half a character`);
  }
  return encoder.encode(value);
}

/** Null and undefined become NULL. */
export function text(value: string | null | undefined): number {
  if (value === null || value === undefined) return 0;
  const bytes = utf8(value);
  const pointer = room(bytes.length + 1);
  bytesAt(pointer, bytes.length).set(bytes);
  return pointer;
}

export function textAt(pointer: number): string {
  const rest = new Uint8Array(memory().buffer, pointer >>> 0);
  return pointer === 0 ? "" : decoder.decode(rest.subarray(0, rest.indexOf(0)));
}

/** A pointer to the numbers, and their count. */
export function numbers<K extends Kind>(
  kind: K,
  values: ArrayLike<NumberOf<K>> = [],
): [pointer: number, count: number] {
  const pointer = room(values.length * KINDS[kind].size);
  for (let index = 0, view = memory(); index < values.length; index++) {
    writeNumber(view, pointer + index * KINDS[kind].size, kind, values[index], "an element");
  }
  return [values.length > 0 ? pointer : 0, values.length];
}

export function numbersAt<K extends Kind>(kind: K, pointer: number, count: number): NumberOf<K>[] {
  const [view, { read, size }] = [memory(), KINDS[kind]];
  return Array.from({ length: count }, (_, index) => read(view, pointer + index * size) as NumberOf<K>);
}

export function texts(values: readonly string[] = []): [pointer: number, count: number] {
  return numbers("u32", values.map(text));
}

/** The result of a call with one out-parameter. */
export function get<K extends Kind>(kind: K, call: (out: number) => number): NumberOf<K> {
  return scoped(() => {
    const out = room(8);
    check(call(out));
    return KINDS[kind].read(memory(), out) as NumberOf<K>;
  });
}

export function getFlag(call: (out: number) => number): boolean {
  return get("u8", call) !== 0;
}

/** The results of a call with these out-parameters. */
export function getAll<const K extends Kind[]>(kinds: K, call: (...outs: number[]) => number) {
  return scoped(() => {
    const outs = kinds.map(() => room(8));
    check(call(...outs));
    return kinds.map((kind, index) => KINDS[kind].read(memory(), outs[index])) as { [I in keyof K]: NumberOf<K[I]> };
  });
}

export type Filling = (buffer: number, capacity: number, length: number) => number;

/** Asks again with more room if the usual is too little. */
function fill<T>(size: number, call: Filling, take: (buffer: number, count: number) => T): T {
  return scoped(() => {
    const length = room(4);
    for (let capacity = USUAL_RESULT_BYTES / size; ; capacity = memory().getUint32(length, true) + 1) {
      const buffer = room(capacity * size);
      const status = call(buffer, capacity, length);
      if (status === TV_ERROR_BUFFER_TOO_SMALL) continue;
      check(status);
      return take(buffer, memory().getUint32(length, true));
    }
  });
}

export function getBytes(call: Filling): Uint8Array<ArrayBuffer> {
  return fill(1, call, (buffer, count) => bytesAt(buffer, count).slice());
}

export function getText(call: Filling): string {
  return fill(1, call, (buffer, count) => decoder.decode(bytesAt(buffer, count)));
}

export function getList<K extends Kind>(kind: K, call: Filling): NumberOf<K>[] {
  return fill(KINDS[kind].size, call, (buffer, count) => numbersAt(kind, buffer, count));
}

/** Reads each item of a list that the library has lent. */
export function each<T>(count: (out: number) => number, read: (index: number) => T): T[] {
  return Array.from({ length: get("u32", count) }, (_, index) => read(index));
}

/** Lends `read` a handle that the call creates. */
export function borrowing<T>(
  create: (out: number) => number,
  destroy: (handle: bigint) => number,
  read: (handle: bigint) => T,
): T {
  const handle = get("u64", create);
  try {
    return read(handle);
  } finally {
    destroy(handle);
  }
}

export function getNames(call: (out: number) => number): string[] {
  return borrowing(call, wasm.tv_names_destroy, (names) =>
    each(
      (out) => wasm.tv_names_count(names, out),
      (index) => textAt(get("u32", (out) => wasm.tv_names_get(names, index, out))),
    ),
  );
}

type StructName = keyof typeof STRUCTS;
export type Struct<Name extends StructName> = {
  -readonly [Field in keyof (typeof STRUCTS)[Name]]: NumberOf<(typeof STRUCTS)[Name][Field]>;
};

const layouts = new Map(
  Object.entries(STRUCTS).map(([name, kinds]) => {
    const fields = Object.entries(kinds) as [string, Kind][];
    const { offsets, size } = layOut(fields.map(([, kind]) => [KINDS[kind].size, 1]));
    return [name, { size, fields: fields.map(([field, kind], index) => ({ field, kind, offset: offsets[index] })) }];
  }),
);

/** A pointer to these structs, one after another. A field that is left out is 0. */
export function structs<Name extends StructName>(name: Name, ...all: Partial<Struct<Name>>[]): number {
  const { size, fields } = layouts.get(name)!;
  const pointer = room(size * all.length);
  all.forEach((given, index) => {
    const values: Record<string, unknown> = { ...given, struct_size: size };
    for (const { field, kind, offset } of fields) {
      if (values[field] !== undefined)
        writeNumber(memory(), pointer + index * size + offset, kind, values[field], field);
    }
  });
  return all.length > 0 ? pointer : 0;
}

export function structAt<Name extends StructName>(name: Name, pointer: number): Struct<Name> {
  const values = layouts
    .get(name)!
    .fields.map(({ field, kind, offset }) => [field, KINDS[kind].read(memory(), (pointer >>> 0) + offset)]);
  return Object.fromEntries(values) as Struct<Name>;
}

export function getStruct<Name extends StructName>(name: Name, call: (out: number) => number): Struct<Name> {
  return scoped(() => {
    const out = structs(name, {});
    check(call(out));
    return structAt(name, out);
  });
}
