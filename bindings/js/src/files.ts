// The file operations that the library asks for. `src/storage/js_host.rs` is the other side.

import { decoder, encoder } from "./calls.js";
import { bytesAt } from "./instance.js";

/** Each throws an error with one of Node's codes, such as ENOENT. */
export interface Files {
  /** At most `limit` bytes from the start, and the length of the whole file. */
  read(path: string, limit: number): { bytes: Uint8Array; length: number };
  /** Writes a new file for good. */
  create(path: string, bytes: Uint8Array): void;
  rename(path: string, to: string): void;
  remove(path: string): void;
  createFolder(path: string): void;
  syncFolder(path: string): void;
  list(folder: string): string[];
  /** The path with its symbolic links followed. */
  locate(path: string): string;
  lock(path: string): void;
  unlock(path: string): void;
}

const OPERATIONS = [
  "read",
  "create",
  "rename",
  "remove",
  "createFolder",
  "syncFolder",
  "list",
  "locate",
  "lock",
  "unlock",
] as const;
const OTHER_FAILURE = 1;
const FAILURES = new Map([
  ["ENOENT", 2],
  ["EEXIST", 3],
  ["ENOSPC", 4],
  ["EDQUOT", 4],
  ["EBUSY", 5],
]);

let current: Files | undefined;
let reply: Uint8Array = new Uint8Array();
let fileLength = 0;

export function fileError(code: string, message: string): Error {
  return Object.assign(new Error(message), { code });
}

/** Has the calls that `work` makes use these files. */
export function withFiles<T>(files: Files, work: () => T): T {
  const outer = current;
  current = files;
  try {
    return work();
  } finally {
    current = outer;
  }
}

function answer(
  files: Files,
  operation: (typeof OPERATIONS)[number],
  path: string,
  more: Uint8Array,
  limit: number,
): Uint8Array | void {
  switch (operation) {
    case "read": {
      const { bytes, length } = files.read(path, limit);
      fileLength = length;
      return bytes;
    }
    case "create":
      return files.create(path, more);
    case "rename":
      return files.rename(path, decoder.decode(more));
    case "list":
      return encoder.encode(files.list(path).join("/"));
    case "locate":
      return encoder.encode(files.locate(path));
    default:
      return files[operation](path);
  }
}

export const fileImports = {
  perform(
    operation: number,
    path: number,
    pathLength: number,
    more: number,
    moreLength: number,
    limit: number,
  ): number {
    try {
      if (!current) throw new Error("files are reached only through Slots");
      const name = decoder.decode(bytesAt(path, pathLength));
      reply = answer(current, OPERATIONS[operation], name, bytesAt(more, moreLength), limit >>> 0) ?? new Uint8Array();
      return 0;
    } catch (error) {
      const { code = "", message } = error as NodeJS.ErrnoException;
      reply = encoder.encode(message);
      return FAILURES.get(code) ?? OTHER_FAILURE;
    }
  },
  reply_length: () => reply.length,
  take_reply(room: number): void {
    bytesAt(room, reply.length).set(reply);
    reply = new Uint8Array();
  },
  file_length: () => BigInt(fileLength),
};
