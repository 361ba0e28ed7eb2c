// What must hold for slots wherever they are. It runs in Node, in a page and in a worker.

import { World, init, openSlots } from "tilevault";

export function onDay(day) {
  const world = new World();
  world.variables.set("day", day);
  return world;
}

export async function dayIn(slots, name) {
  const world = new World();
  const report = await slots.load(world, name);
  return report && [world.variables.get("day"), ...report.notes.map((note) => note.code)].join(" ");
}

/** Gives what it saw, which must be `EXPECTED`. `damage` spoils a file of the slots. */
export async function checkSlots(place, damage) {
  await init();
  const [slots, name, seen] = [await openSlots(place), "50%/存档", []];
  const listed = async () =>
    (await slots.list()).map((slot) => [slot.name, slot.details.title, slot.error?.code, slot.fromBackup].join("|"));
  seen.push(await listed(), (await dayIn(slots, name)) ?? "new game");
  const world = onDay(1);
  const saves = [slots.save(world, name, { details: { title: "first" } })];
  world.variables.set("day", 2);
  await Promise.all([...saves, slots.save(world.snapshot(), name, { details: { title: "second" } })]);
  seen.push(await dayIn(slots, name), await listed(), Date.now() - (await slots.list())[0].details.time < 600_000);
  await damage("50%25%2F存档.tvs");
  seen.push(await dayIn(slots, name), await listed());
  await slots.delete(name);

  world.setSealKey(new Uint8Array(32));
  await slots.save(world, "auto");
  for (const day of [3, 4, 5]) await slots.save(onDay(day), "auto");
  seen.push(await listed(), await dayIn(slots, "auto (kept 1)").catch((error) => error.code));
  slots.dispose();
  return seen;
}

export const EXPECTED = [
  [],
  "new game",
  "2",
  ["50%/存档|second||false"],
  true,
  "1 BACKUP_USED",
  ["50%/存档|first|DAMAGED|true"],
  ["auto|||false", "auto (kept 1)|||false"],
  "BAD_SEAL",
];

export function damageInDatabase(place) {
  return (file) =>
    new Promise((resolve) => {
      indexedDB.open(place).onsuccess = ({ target: { result: database } }) => {
        const table = database.transaction("files", "readwrite").objectStore("files");
        table.get(file).onsuccess = ({ target: { result: stored } }) =>
          table.put({ ...stored, bytes: stored.bytes.slice(1) }, file);
        table.transaction.oncomplete = () => resolve(database.close());
      };
    });
}
