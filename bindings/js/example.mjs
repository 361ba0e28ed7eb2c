// Digs one cell deeper on each run, and keeps its progress in a slot: node example.mjs [FOLDER]
import { World, init, openSlots } from "tilevault";

await init();
const world = new World();
const slots = await openSlots(process.argv[2] ?? "saves");

let diggers = "";
world.sections.register("diggers", {
  version: 1,
  save: () => new TextEncoder().encode(diggers),
  load: (bytes) => (diggers = new TextDecoder().decode(bytes)),
});
const stats = world.types.register("stats", { hp: "i32", speed: "f32" });

// This is the game as shipped. A save holds only what differs from it.
const ground = world.createFloor("mine").createLayer(0, 64, 64);
ground.fill({ x: 0, y: 0, width: 64, height: 64 }, 1);
const hero = world.entities.createKeyed("hero", "mine");
stats.set(hero, { hp: 10, speed: 1 });
world.setBaseline();

const report = await slots.load(world, "auto");
report?.notes.forEach((note) => console.log(note.message));

const depth = world.variables.add("depth", 1);
ground.set(0, depth - 1, 2);
const { hp, speed } = stats.get(hero);
stats.set(hero, { hp: hp - 1, speed: speed * 1.5 });
diggers += " js";
await slots.save(world, "auto", { level: "high" });

const shaft = ground.read({ x: 0, y: 0, width: 1, height: 3 });
console.log(`${shaft.join("")} dug by${diggers}, hp ${stats.get(hero).hp}, speed ${stats.get(hero).speed}`);
world.dispose();
