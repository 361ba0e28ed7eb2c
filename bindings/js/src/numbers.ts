// The kinds of numbers, and how they lie in memory.

export type Wide = "i64" | "u64";
export type Kind = Wide | "i8" | "i16" | "i32" | "u8" | "u16" | "u32" | "f32" | "f64";
export type NumberOf<K> = K extends Wide ? bigint : number;

interface Access {
  size: number;
  read(view: DataView, at: number): number | bigint;
  write(view: DataView, at: number, value: never): void;
  fits(value: unknown): boolean;
}

function narrow(name: "Int8" | "Int16" | "Int32" | "Uint8" | "Uint16" | "Uint32", size: number): Access {
  const least = name.startsWith("Int") ? -(2 ** (8 * size - 1)) : 0;
  const end = least + 2 ** (8 * size);
  const fits = (value: unknown) => Number.isInteger(value) && (value as number) >= least && (value as number) < end;
  return access(name, size, fits);
}

function access(name: string, size: number, fits: Access["fits"]): Access {
  const get = DataView.prototype[`get${name}` as "getInt32"];
  const set = DataView.prototype[`set${name}` as "setInt32"];
  return {
    size,
    fits,
    read: (view, at) => get.call(view, at, true),
    write: (view, at, value) => set.call(view, at, value, true),
  };
}

export const KINDS: Record<Kind, Access> = {
  i8: narrow("Int8", 1),
  i16: narrow("Int16", 2),
  i32: narrow("Int32", 4),
  u8: narrow("Uint8", 1),
  u16: narrow("Uint16", 2),
  u32: narrow("Uint32", 4),
  i64: access("BigInt64", 8, (value) => typeof value === "bigint" && BigInt.asIntN(64, value) === value),
  u64: access("BigUint64", 8, (value) => typeof value === "bigint" && BigInt.asUintN(64, value) === value),
  f32: access("Float32", 4, (value) => typeof value === "number"),
  f64: access("Float64", 8, (value) => typeof value === "number"),
};

/** JavaScript would wrap or round such a value without a word. */
export function misfit(what: string, kind: Kind, value: unknown): RangeError {
  const type = kind === "i64" || kind === "u64" ? "bigint" : "number";
  return new RangeError(`${what} must be a ${type} that fits ${kind}, and is the ${typeof value} ${String(value)}`);
}

export function writeNumber(view: DataView, at: number, kind: Kind, value: unknown, what: string): void {
  if (!KINDS[kind].fits(value)) throw misfit(what, kind, value);
  KINDS[kind].write(view, at, value as never);
}

/** Lays out members as a C compiler does. Each has the size of one element, and a count. */
export function layOut(members: readonly (readonly [size: number, count: number])[]): {
  offsets: number[];
  size: number;
} {
  let [end, alignment] = [0, 1];
  const offsets = members.map(([size, count]) => {
    const offset = Math.ceil(end / size) * size;
    [end, alignment] = [offset + size * count, Math.max(alignment, size)];
    return offset;
  });
  return { offsets, size: Math.ceil(end / alignment) * alignment };
}
