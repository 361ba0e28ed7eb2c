// The package in Node. It runs in a project that has installed it, beside maps.tv, old.tv and update.tv.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Recorder, Replay, Update, World, describeSave, init, version } from "tilevault";

assert.throws(() => new World(), /await init/);
await assert.rejects(init(new Uint8Array(8)), WebAssembly.CompileError);
await init();

const rect = (x, y, width, height) => ({ x, y, width, height });
const fails = (code, call) => assert.throws(call, { name: "TilevaultError", code });
const STATS = {
  hp: { kind: "i32", default: 5 },
  name: { kind: "text", count: 8 },
  at: { kind: "f32", count: 2 },
  foe: "entity",
  isUp: "bool",
};

function on(maps) {
  const world = new World();
  world.loadBaseline(readFileSync(maps));
  return world;
}

function copyOf(world, prepare = () => {}) {
  const copy = new World();
  const prepared = prepare(copy);
  copy.load(world.save({ standalone: true }));
  return [copy, prepared];
}

test("the package has the library's version", () => {
  assert.equal(version(), JSON.parse(readFileSync("node_modules/tilevault/package.json")).version);
});

test("rectangles are typed arrays of any width, also when they make the memory grow", () => {
  const layer = new World().createFloor("a").createLayer(0, 3000, 3000);
  const tiles = Uint32Array.from({ length: 9e6 }, (_, at) => at % 251);
  layer.write(rect(0, 0, 3000, 3000), tiles);
  assert.deepEqual(layer.read(rect(0, 0, 3000, 3000)), tiles);
  for (const Tiles of [Uint8Array, Uint16Array, Int32Array, Array]) {
    layer.write(rect(1, 1, 2, 1), Tiles.of(7, Tiles.name.length));
    assert.deepEqual([...layer.read(rect(1, 1, 2, 1), new Uint16Array(4).subarray(2))], [7, Tiles.name.length]);
  }
  layer.set(0, 0, 0x80000001);
  assert.equal(layer.get(0, 0), 0x80000001);
  fails("DOES_NOT_FIT", () => layer.read(rect(0, 0, 1, 1), new Uint8Array(1)));
  assert.throws(() => layer.write(rect(0, 0, 2, 2), [1]), RangeError);
});

test("floors and layers", () => {
  const world = new World();
  const floor = Object.assign(world.createFloor("žluť"), { isActive: true, background: 3 });
  const [dense, sparse] = [floor.createLayer(0, 4, 4), floor.createSparseLayer(2, 9)];
  floor.addTileset({ name: "t", first: 1, count: 4, columns: 2 });
  sparse.name = "far";
  dense.fill(rect(0, 0, 9, 1), 2);
  dense.resize(2, 2);
  assert.deepEqual([sparse.exchange(-5, 7, 1), sparse.has(-5, 7), sparse.bounds], [9, true, rect(-5, 7, 1, 1)]);
  const copy = copyOf(world)[0].floors("active")[0];
  assert.deepEqual([copy.id, copy.background, copy.tilesets], ["žluť", 3, floor.tilesets]);
  assert.deepEqual(
    copy.layers.map(({ z, name, size, count, emptyTile, keep }) => [z, name, size?.width, count, emptyTile, keep]),
    [
      [0, undefined, 2, 2, 0, undefined],
      [2, "far", undefined, 1, 9, undefined],
    ],
  );
  assert.deepEqual(copy.layer("far").cells(), [{ x: -5, y: 7, tile: 1 }]);
  sparse.clear();
  dense.destroy();
  assert.deepEqual(
    [sparse.bounds, floor.findLayer(0), world.findFloor("žluť", "active").isActive],
    [undefined, undefined, true],
  );
  floor.destroy();
  assert.equal(world.findFloor("žluť"), undefined);
});

test("a value that JavaScript would wrap or round is refused", () => {
  const world = new World();
  const layer = world.createFloor("a").createLayer(0, 4, 4);
  for (const tile of [-1, 1.5, NaN, 2 ** 32, "1", undefined])
    assert.throws(() => layer.set(0, 0, tile), /tile must be/);
  assert.throws(() => world.save({ level: "HIGH" }), /none, low, high/);
  assert.throws(() => world.load("text"), TypeError);
  assert.throws(() => world.entities.destroy(1), /bigint/);
  fails("INVALID_ARGUMENT", () => world.createFloor("a\0b"));
  fails("OUT_OF_BOUNDS", () => layer.get(4, 0));
  fails("DAMAGED", () => world.load(world.save().subarray(1)));
});

test("variables keep their types", () => {
  const world = new World();
  const values = {
    big: 2n ** 60n,
    bytes: Uint8Array.of(1),
    flag: false,
    half: 0.5,
    text: "\ufeff" + "é".repeat(70000),
    whole: -3,
  };
  Object.entries(values).forEach(([name, value]) => world.variables.set(name, value));
  assert.deepEqual(Object.fromEntries(copyOf(world)[0].variables), values);
  assert.deepEqual([world.variables.add("whole", 4), world.variables.add("half", 1)], [1, 1.5]);
  const hero = world.entities.createKeyed("hero");
  world.variables.setEntity("hero", hero);
  world.variables.delete("flag");
  assert.deepEqual(
    [world.variables.getEntity("hero"), world.variables.has("flag"), world.variables.get("flag")],
    [hero, false, undefined],
  );
});

test("components are objects, and follow their fields when the type changes", () => {
  const world = new World();
  const [stats, [orc, elf]] = [world.types.register("stats", STATS), world.entities.createMany(2, "cave")];
  stats.set(orc, { name: "Grüll", at: [1, 2.5], foe: elf });
  stats.update(orc, { isUp: true });
  assert.deepEqual(
    [stats.get(orc), stats.get(elf)],
    [{ hp: 5, name: "Grüll", at: [1, 2.5], foe: elf, isUp: true }, undefined],
  );
  for (const value of [{ hp: 1.5 }, { name: "much too long" }, { at: [1] }, { mana: 1 }])
    assert.throws(() => stats.set(elf, value), new RegExp(Object.keys(value)[0]));
  const later = { health: { kind: "i64", oldName: "hp" }, mana: { kind: "u8", default: 7 }, foe: "entity" };
  assert.deepEqual(copyOf(world, (copy) => copy.types.register("stats", later))[1].get(orc), {
    health: 5n,
    mana: 7,
    foe: elf,
  });
  const migrate = (bytes, from) => ({ hp: bytes[0] * 10 + from });
  assert.equal(
    copyOf(world, (copy) => copy.types.register("stats", { hp: "i32" }, { version: 1, migrate }))[1].get(orc).hp,
    50,
  );
  const removed = [];
  copyOf(world, (copy) =>
    copy.types.registerRemoved("stats", ({ entity, isEnabled }) => removed.push(entity, isEnabled)),
  );
  assert.deepEqual(removed, [orc, true]);
  stats.setEnabled(orc, false);
  assert.equal(stats.isEnabled(orc), false);
  world.types.discard("stats");
  assert.equal(stats.has(orc), false);
});

test("lists, tags, bytes, columns, events and tracking", () => {
  const world = new World();
  const [bag, asleep, note] = [
    world.types.registerList("bag", { item: "u16" }),
    world.types.registerTag("asleep"),
    world.types.registerBytes("note"),
  ];
  world.tracking.setLimit(2);
  world.tracking.advance();
  const all = world.entities.createMany(600);
  const bags = all.map((_, index) => Array(index % 3).fill({ item: index }));
  bag.setMany(all, bags);
  asleep.set(all[0]);
  note.set(all[1], Uint8Array.of(4));
  assert.deepEqual([bag.getMany(all), asleep.get(all[0]), note.get(all[1])], [bags, true, Uint8Array.of(4)]);
  bag.removeMany(all.slice(1));
  asleep.remove(all[0]);
  assert.deepEqual(
    [bag.entities(), asleep.tracked("removed", 1), world.tracking.list("created", world.tracking.tick)],
    [[all[0]], [all[0]], all],
  );
  note.subscribe("log");
  note.send(Uint8Array.of(9));
  assert.deepEqual(
    [note.countUnread("log"), note.receive("log"), note.receive("log")],
    [1, Uint8Array.of(9), undefined],
  );
  note.unsubscribe("log");
  fails("NOT_FOUND", () => note.countUnread("log"));
});

test("entities move, unload in parts, and are shared by chunks", () => {
  const [world, client] = [new World(), new World()];
  const { entities, clusters, chunks } = world;
  const [dog, cat] = [entities.createKeyed("dog", "yard"), entities.create("yard")];
  entities.move(dog, "house");
  entities.setEnabled(dog, false);
  const part = world.save({ kind: "clusters", clusters: ["yard"], unload: true });
  assert.deepEqual(
    [entities.keyOf(dog), entities.clusterOf(dog), entities.isEnabled(dog), entities.stateOf(cat)],
    ["dog", "house", false, "unloaded"],
  );
  assert.deepEqual([entities.counts, entities.list("yard", "unloaded")], [{ all: 2, loaded: 1 }, [cat]]);
  const copy = world.load(part, { asNew: true, cluster: "barn" }).changedIds.get(cat);
  entities.destroyMany([copy]);
  assert.ok(clusters.list().includes("barn"));
  clusters.drop("barn");
  assert.ok(!clusters.list().includes("barn"));
  const chunk = chunks.create("net", { number: 77 });
  const [ship] = chunks.createEntities(chunk, 1);
  client.chunks.create("net", { number: chunks.of(ship), owner: "other" });
  client.chunks.createEntityAt(ship);
  client.chunks.setOwner(chunk, "self");
  client.chunks.move(chunk, "mine");
  assert.deepEqual(
    [client.chunks.list("mine"), client.chunks.ownerOf(77), client.entities.list()],
    [[77], "self", [ship]],
  );
});

test("a generated world saves only its edits", () => {
  const world = new World();
  const [land, gold, region] = [
    world.createFloor("land").createGeneratedLayer(0),
    world.types.register("gold", { coins: "u8" }),
    rect(-16, 0, 16, 16),
  ];
  const enter = (tile) => {
    land.supply(region, new Uint32Array(256).fill(tile));
    const chest = world.entities.supply("chest", "0,0");
    gold.supply(chest, { coins: 50 });
    return chest;
  };
  gold.set(enter(1), { coins: 0 });
  land.set(-1, 1, 7);
  land.pin(rect(-2, 2, 1, 1));
  land.evict(region);
  world.clusters.evict("0,0");
  assert.deepEqual([land.keep, land.needsSupply(region)], ["edits", true]);
  assert.deepEqual(
    [gold.get(enter(2)).coins, land.get(-2, 2), land.checkTerrain(region)],
    [0, 1, [{ x: -1, y: 1, tile: 7 }]],
  );
  land.acceptTerrain(region);
  world.clusters.revert("0,0");
  assert.deepEqual([land.checkTerrain(region), gold.get(enter(2)).coins], [[], 50]);
});

test("packed maps describe themselves, and edits are undone and reverted", () => {
  const world = on("maps.tv");
  const [cellar, chest, shipped] = [world.floor("cellar"), world.entities.find("cellar#1"), world.hash];
  const { layer, properties, tile } = world.entities.objectOf(chest);
  assert.deepEqual([layer, properties, cellar.tileProperties(tile)], ["things", { gold: 25, item: "lantern" }, {}]);
  const { image, x, y, flipX } = cellar.picture(0x80000000 + tile);
  assert.deepEqual([image, x, y, flipX, cellar.picture(0)], ["tiles.png", 32, 16, true, undefined]);
  assert.deepEqual(
    [
      cellar.mapProperties()["@width"],
      cellar.layerProperties()[1]["@opacity"],
      cellar.tilesetProperties(0)["@columns"],
    ],
    [8, 1, 4],
  );
  const edits = [
    [() => world.entities.destroy(chest), () => world.entities.revert("cellar#1")],
    [() => world.entities.setEnabled(chest, false), () => world.entities.revert(chest)],
    [() => cellar.layer(0).remove(1, 1), () => cellar.layer(0).revert(rect(0, 0, 2, 2))],
    [() => cellar.destroy(), () => world.revertFloor("cellar")],
    [() => world.variables.setFloat("a", 1), () => world.variables.revert("a")],
    [() => world.variables.set("a", 1), () => world.reset()],
    [() => (world.history.checkpoint(), world.variables.set("a", 1)), () => world.history.undo()],
    [() => world.history.redo(), () => world.history.undo()],
  ];
  for (const [edit, takeBack] of edits) {
    edit();
    assert.notEqual(world.hash, shipped);
    takeBack();
    assert.equal(world.hash, shipped);
  }
  world.history.setLimit(5);
  assert.deepEqual([world.history.counts, world.history.undo()], [{ undo: 0, redo: 1 }, false]);
  world.history.clear();
  assert.equal(world.history.redo(), false);
});

test("sections and hooks run, and what they throw comes back", () => {
  const [world, seen] = [new World(), []];
  let diary = Uint8Array.of(1, 2);
  world.sections.register("diary", {
    version: 2,
    save: () => diary,
    load: (bytes) => (diary = bytes),
    afterLoad: () => seen.push("loaded"),
  });
  const remove = world.on("afterLoad", ({ kind, error }) => seen.push(kind, error));
  const save = world.save();
  diary = null;
  assert.throws(() => world.save(), TypeError);
  diary = Uint8Array.of(3);
  world.load(save);
  remove();
  world.load(save);
  assert.deepEqual([diary, seen], [Uint8Array.of(1, 2), ["loaded", "world", undefined, "loaded"]]);
  world.sections.unregister("diary");
  world.sections.set("mod", Uint8Array.of(8), 4);
  world.sections.remove("diary");
  assert.deepEqual(
    [world.sections.list(), world.sections.get("mod")],
    [[{ id: "mod", version: 4, isRegistered: false }], { bytes: Uint8Array.of(8), version: 4 }],
  );
  world.on("beforeSave", async () => {});
  assert.throws(() => world.save(), /cannot be async/);
});

test("a save follows an update, with conflicts and what is set aside", () => {
  const [old, next] = ["cave", "grotto"].map((id, index) => {
    const world = new World();
    Object.assign(world.createFloor(id).createLayer(0, 4, 4), { name: id }).set(1 + index, 1, 3 + index * 4);
    if (index === 0) world.createFloor("gone").createLayer(0, 1, 1);
    world.setBaseline();
    return world;
  });
  const [update, releases] = [Update.create(old.release, next.release), [old.snapshot(), next.snapshot()]];
  update.renameFloor("cave", "grotto");
  update.renameLayer("cave", "cave", "grotto");
  update.moveLayer("gone", 0, 1);
  update.shift("cave", null, 1, 0);
  update.renumber(null, null, 5, 1, 6);
  update.setFlipMask(0x100);
  update.renameKey("a", "b");
  update.recordObjects(...releases);
  update.recordReleases(...releases);
  next.addUpdate(Update.load(update.save()));
  old.floor("cave").layer(0).set(1, 1, 0x105);
  old.floor("gone").layer(0).set(0, 0, 1);
  fails("BASELINE_CHANGED", () => next.load(old.save(), { onUpdate: "refuse" }));
  const report = next.load(old.save());
  assert.deepEqual(report.conflicts, [
    { floor: "grotto", z: 0, x: 2, y: 1, oldTile: 3, updateTile: 7, playerTile: 0x106 },
  ]);
  assert.deepEqual(
    [report.mapFloor("cave"), report.mapCell("cave", null, 0, 0), report.mapTile("cave", null, 5)],
    ["grotto", [1, 0], 6],
  );
  assert.deepEqual(
    next.listAside().notes.map(({ code, floor, count }) => [code, floor, count]),
    [["SET_ASIDE", "gone", 1]],
  );
  next.discardAside();
  assert.deepEqual([next.listAside().notes, releases[1].release], [[], next.release]);
});

test("snapshots give views, changes, patches and replays", () => {
  const [host, client, pieces] = [on("maps.tv"), on("maps.tv"), []];
  const [gold, chest] = [host.types.register("gold", { coins: "u8" }), host.entities.find("cellar#1")];
  const [recorders, before] = [[new Recorder(9), new Recorder((bytes) => pieces.push(bytes))], host.snapshot()];
  gold.set(chest, { coins: 1 });
  host.floor("cellar").layer(0).set(2, 3, 1);
  const after = host.snapshot();
  assert.deepEqual(
    [before.changesTo(host), after.changesTo(before)],
    Array(2).fill([{ kind: "cells", floor: "cellar", z: 0, ...rect(2, 3, 1, 1) }]),
  );
  assert.deepEqual(
    [after.view().type(gold).get(chest), before.view().floor("cellar").layer(0).get(2, 3)],
    [{ coins: 1 }, 2],
  );
  client.applyPatch(before.patchTo(after));
  fails("OUT_OF_SYNC", () => client.applyPatch(before.patchTo(after)));
  client.applyPatch(before.catchUpPatch({ areas: [{ floor: "cellar", ...rect(2, 3, 1, 1) }], kind: "floors" }));
  assert.deepEqual([client.floor("cellar").layer(0).get(2, 3), client.hash === before.hash], [2, false]);
  recorders.forEach((recorder) => [before, after].forEach((snapshot) => recorder.add(snapshot, Uint8Array.of(6))));
  const [kept, streamed] = [recorders[0].save(), Buffer.concat(pieces)].map((bytes) => new Replay(client, bytes));
  client.seekReplay(streamed, kept.lastStep);
  assert.deepEqual(
    [client.hash, kept.dataAt(1), kept.findDifference(streamed), kept.needsBaseline],
    [after.hash, Uint8Array.of(6), undefined, true],
  );
  host.restore(before);
  assert.deepEqual(host.save(), before.save());
});

test("a sealed save shows its details and needs its key", () => {
  const [world, details] = [
    new World(),
    {
      title: "Den 3",
      gameVersion: "2",
      time: new Date(5000),
      playTimeMs: 9,
      values: { a: "b" },
      thumbnail: Uint8Array.of(1),
    },
  ];
  world.setSealKey(new Uint8Array(32).fill(1));
  const save = world.save({ details, level: "high" });
  assert.deepEqual(
    [describeSave(save).details, describeSave(save).isSealed, world.load(save).details],
    [details, true, details],
  );
  world.setSealKey(null);
  fails("BAD_SEAL", () => world.load(save));
});

test("what is disposed of is stale", () => {
  const world = new World();
  const [floor, snapshot] = [world.createFloor("a"), world.snapshot()];
  world[Symbol.dispose]();
  world.dispose();
  fails("STALE_HANDLE", () => floor.id);
  assert.equal(snapshot.view().floors().length, 1);
  snapshot.dispose();
  fails("STALE_HANDLE", () => snapshot.save());
});
