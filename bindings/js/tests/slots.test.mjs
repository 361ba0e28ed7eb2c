// Slots in Node's file system.

import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { readdirSync, truncateSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import { init, openSlots } from "tilevault";
import { EXPECTED, checkSlots, dayIn, onDay } from "./slot-checks.mjs";

await init();

test("slots have a backup, a listing, and keep what the game cannot read", async () => {
  assert.deepEqual(await checkSlots("new/slots", (file) => truncateSync(`new/slots/${file}`, 20)), EXPECTED);
  assert.deepEqual(readdirSync("new/slots"), ["auto (kept 1).tvs", "auto.tvs", "auto.tvs.bak"]);
});

test("processes take turns, and the lock of one that has crashed is taken over", async () => {
  const script = `import { init, openSlots } from "tilevault"; import { onDay } from "./slot-checks.mjs"; await init();
    for (let day = 0; day < 40; day++) await (await openSlots("shared")).save(onDay(day), "auto");`;
  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, ["--input-type=module", "-e", script])));
  const slots = await openSlots("shared");
  assert.equal(await dayIn(slots, "auto"), "39");
  writeFileSync("shared/auto.tvs.pid", String(spawnSync("true").pid));
  await slots.save(onDay(40), "auto");
  assert.deepEqual([await dayIn(slots, "auto"), readdirSync("shared")], ["40", ["auto.tvs", "auto.tvs.bak"]]);
});
