// Runs the game as WebAssembly, in the current folder: node host.mjs GAME.wasm
import { readFileSync, writeFileSync } from "node:fs";

const memory = (at, length) => Buffer.from(instance.exports.memory.buffer, at, length);
const text = (at) => memory(at).toString("utf8", 0, memory(at).indexOf(0));

const env = {
  host_keep: (stage, kind, bytes, length) => writeFileSync(`${text(stage)}.${text(kind)}`, memory(bytes, length)),
  host_fail: (line, message) => {
    throw new Error(`line ${line}: ${text(message)}`);
  },
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { env });
instance.exports.play();
