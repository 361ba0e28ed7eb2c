// The one instance of the WebAssembly module.

import { TilevaultError } from "./errors.js";
import { KINDS, type Kind, misfit } from "./numbers.js";
import { type Functions, PARAMETERS } from "./raw.js";

interface Host {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  allocate(words: number): number;
  release(room: number, words: number): void;
}

/** The C API as it is, with its numbers checked. Pointers are offsets into the module's memory. */
export const wasm = {} as Functions;
let exported: Host | undefined;
let trap: unknown;

export function host(): Host {
  if (!exported) throw new Error("tilevault is not loaded yet: await init() first");
  return exported;
}

function checked(name: keyof Functions, call: (...values: unknown[]) => unknown) {
  const parameters = Object.entries(PARAMETERS[name]) as [string, Kind][];
  return (...values: unknown[]) => {
    for (let index = 0; index < parameters.length; index++) {
      const [what, kind] = parameters[index];
      if (!KINDS[kind].fits(values[index])) throw misfit(what, kind, values[index]);
    }
    if (!trap) {
      try {
        return call(...values);
      } catch (error) {
        trap = error;
      }
    }
    // A trap may have left a world half changed, and saving that could replace a good save.
    throw new TilevaultError("PANIC", "tilevault has run out of memory or met a bug, and has stopped", { cause: trap });
  };
}

export function adopt(instance: WebAssembly.Instance): void {
  exported = instance.exports as unknown as Host;
  for (const [name, call] of Object.entries(instance.exports)) {
    if (name in PARAMETERS) Object.assign(wasm, { [name]: checked(name as keyof Functions, call as () => unknown) });
  }
}

let cachedView = new DataView<ArrayBuffer>(new ArrayBuffer(0));

/** It is good until the next call, which may grow the memory. */
export function memory(): DataView<ArrayBuffer> {
  const { buffer } = host().memory;
  return cachedView.buffer === buffer ? cachedView : (cachedView = new DataView(buffer));
}

export function bytesAt(pointer: number, length: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(host().memory.buffer, pointer >>> 0, length >>> 0);
}
