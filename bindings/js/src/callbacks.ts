// Lets the library call JavaScript. Each type of callback has one entry in the module's table, and `user` picks the function.

import { check, rethrowLater, scoped } from "./calls.js";
import { bytesAt, host } from "./instance.js";
import { type Callbacks, PARAMETERS, TV_ERROR_REFUSED, TV_OK } from "./raw.js";

type Name = keyof Callbacks;
type Handler<N extends Name> = Callbacks[N] extends (user: number, ...rest: infer Rest) => unknown
  ? (...rest: Rest) => unknown
  : never;
export type Handlers = { [N in Name]?: Handler<N> };

/** It is their owner that keeps them alive, so that a world which nothing else refers to can be collected. */
const registered = new Map<number, WeakRef<Handlers>>();
const forgetter = new FinalizationRegistry<number>((user) => registered.delete(user));
const pointers = new Map<Name, number>();
let lastUser = 0;

/** Gives the `user` pointer for these handlers, which stays good while they are in `keeper`. */
export function register(keeper: Set<Handlers>, handlers: Handlers): number {
  keeper.add(handlers);
  registered.set(++lastUser, new WeakRef(handlers));
  forgetter.register(handlers, lastUser);
  return lastUser;
}

function dispatch(name: Name, user: number, values: unknown[]): number {
  try {
    synchronous((registered.get(user)!.deref()![name] as (...all: unknown[]) => unknown)(...values));
    return TV_OK;
  } catch (error) {
    rethrowLater(error);
    return TV_ERROR_REFUSED;
  }
}

/** The library cannot wait, so it would go on before an async function has done its work. */
export function synchronous<T>(result: T): T {
  if (result instanceof Promise) throw new TypeError("a callback of tilevault cannot be async");
  return result;
}

/** A table takes only WebAssembly's own functions. This module imports one, and exports it again. */
function passThrough(name: Name, call: (...values: never[]) => number): unknown {
  const [I32, I64] = [0x7f, 0x7e];
  const parameters = Object.values(PARAMETERS[name]).map((kind) => (kind === "u64" ? I64 : I32));
  const results = name === "tv_executor_fn" ? [] : [I32];
  const section = (id: number, entry: number[]) => [id, entry.length + 1, 1, ...entry];
  const [magic, letterF] = [
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    [1, 0x66],
  ];
  const bytes = Uint8Array.from([
    ...magic,
    ...section(1, [0x60, parameters.length, ...parameters, results.length, ...results]),
    ...section(2, [...letterF, ...letterF, 0, 0]),
    ...section(7, [...letterF, 0, 0]),
  ]);
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), { f: { f: call } }).exports.f;
}

/** The function pointer for a type of callback. */
export function pointerTo(name: Name): number {
  if (!pointers.has(name)) {
    const unsigned = (value: number | bigint) => (typeof value === "bigint" ? BigInt.asUintN(64, value) : value >>> 0);
    const call = passThrough(name, (user: number, ...values: (number | bigint)[]) =>
      dispatch(name, user, values.map(unsigned)),
    );
    pointers.set(name, host().__indirect_function_table.grow(1, call));
  }
  return pointers.get(name)!;
}

/** The bytes that a call hands to its write callback. */
export function written(call: (write: number, user: number) => number): Uint8Array<ArrayBuffer> {
  let bytes = new Uint8Array();
  const keeper = new Set<Handlers>();
  const user = register(keeper, { tv_write_fn: (pointer, length) => (bytes = bytesAt(pointer, length).slice()) });
  scoped(() => check(call(pointerTo("tv_write_fn"), user)));
  keeper.clear();
  return bytes;
}
