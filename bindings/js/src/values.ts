// Variables, and the properties of maps and objects.

import { type Bytes, type Filling, copyIn, get, getBytes, getFlag, getNames, getText, run, text } from "./calls.js";
import { unless } from "./errors.js";
import { wasm } from "./instance.js";
import type { Entity } from "./options.js";
import { TV_VALUE_BOOL, TV_VALUE_FLOAT, TV_VALUE_INT, TV_VALUE_STRING } from "./raw.js";

/** An integer is a bigint only if a number would round it. */
export type Property = number | bigint | boolean | string;
export type Properties = Record<string, Property>;
export type Value = Property | Uint8Array;

type Getter = (name: number, out: number) => number;

/** The calls that read one kind of table. Each takes a name, and then where to put the result. */
interface Table {
  type: Getter;
  int: Getter;
  float: Getter;
  bool: Getter;
  string(name: number, ...buffer: Parameters<Filling>): number;
}

function narrowed(number: bigint): number | bigint {
  return Number.isSafeInteger(Number(number)) ? Number(number) : number;
}

/** Undefined for bytes, which only a variable can be. */
function read(table: Table, name: string): Property | undefined {
  switch (get("u32", (out) => table.type(text(name), out))) {
    case TV_VALUE_INT:
      return narrowed(get("i64", (out) => table.int(text(name), out)));
    case TV_VALUE_FLOAT:
      return get("f64", (out) => table.float(text(name), out));
    case TV_VALUE_BOOL:
      return getFlag((out) => table.bool(text(name), out));
    case TV_VALUE_STRING:
      return getText((...buffer) => table.string(text(name), ...buffer));
  }
}

export function readProperties(list: (out: number) => number, table: Table): Properties {
  const entries = getNames(list).map((name) => [name, read(table, name)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** A world's named values. They are saved where they differ from the baseline's. */
export class Variables implements Iterable<[string, Value]> {
  readonly #world: { handle: bigint };
  readonly #table: Table;

  /** @internal */
  constructor(world: { handle: bigint }) {
    this.#world = world;
    this.#table = {
      type: (...rest) => wasm.tv_variable_get_type(world.handle, ...rest),
      int: (...rest) => wasm.tv_variable_get_int(world.handle, ...rest),
      float: (...rest) => wasm.tv_variable_get_float(world.handle, ...rest),
      bool: (...rest) => wasm.tv_variable_get_bool(world.handle, ...rest),
      string: (...rest) => wasm.tv_variable_get_string(world.handle, ...rest),
    };
  }

  #typeOf(name: string): number | undefined {
    return unless("NOT_FOUND", () => get("u32", (out) => this.#table.type(text(name), out)));
  }

  has(name: string): boolean {
    return this.#typeOf(name) !== undefined;
  }

  get(name: string): Value | undefined {
    const bytes = () => getBytes((...buffer) => wasm.tv_variable_get_bytes(this.#world.handle, text(name), ...buffer));
    return unless("NOT_FOUND", () => read(this.#table, name) ?? bytes());
  }

  /** A whole number becomes an integer, unless the variable is a float already. */
  set(name: string, value: Property | Bytes): void {
    const { handle } = this.#world;
    if (typeof value === "number" && this.#isFloat(name, value)) return this.setFloat(name, value);
    run(() => {
      if (typeof value === "string") return wasm.tv_variable_set_string(handle, text(name), text(value));
      if (typeof value === "boolean") return wasm.tv_variable_set_bool(handle, text(name), Number(value));
      if (typeof value === "object") return wasm.tv_variable_set_bytes(handle, text(name), ...copyIn(value));
      return wasm.tv_variable_set_int(handle, text(name), BigInt(value));
    });
  }

  #isFloat(name: string, value: number): boolean {
    return !Number.isSafeInteger(value) || this.#typeOf(name) === TV_VALUE_FLOAT;
  }

  setFloat(name: string, value: number): void {
    run(() => wasm.tv_variable_set_float(this.#world.handle, text(name), value));
  }

  /** An id takes all 64 bits, so it is stored as the integer with the same bits. */
  setEntity(name: string, entity: Entity): void {
    this.set(name, BigInt.asIntN(64, entity));
  }

  getEntity(name: string): Entity | undefined {
    return unless("NOT_FOUND", () => get("u64", (out) => this.#table.int(text(name), out)));
  }

  /** Gives the sum. A variable that is not there starts from 0. */
  add(name: string, amount: number): number | bigint {
    const { handle } = this.#world;
    if (this.#isFloat(name, amount))
      return get("f64", (out) => wasm.tv_variable_add_float(handle, text(name), amount, out));
    return narrowed(get("i64", (out) => wasm.tv_variable_add_int(handle, text(name), BigInt(amount), out)));
  }

  delete(name: string): void {
    run(() => wasm.tv_variable_remove(this.#world.handle, text(name)));
  }

  /** Gives it the baseline's value. */
  revert(name: string): void {
    run(() => wasm.tv_variable_revert(this.#world.handle, text(name)));
  }

  *[Symbol.iterator](): Iterator<[string, Value]> {
    for (const name of getNames((out) => wasm.tv_variable_list(this.#world.handle, out))) yield [name, this.get(name)!];
  }
}
