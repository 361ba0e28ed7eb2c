// The game's rules. All that it knows is in the world, so saving the world saves the game.

/** @import { World } from "tilevault" */

const [TREE, DOOR, STAIRS] = [5, 6, 8];
const START = { floor: "town/square", x: 2, y: 4 };
const FOOT_OF_STAIRS = { x: 1, y: 2 };

export class Rules {
  /** @param {World} world A world that has the packed maps. */
  constructor(world) {
    this.world = world;
    this.places = world.types.register("place", { x: "i32", y: "i32" });
  }

  /** The hero is made on the first run, and is in the cluster of the floor that it is on. */
  get hero() {
    const found = this.world.entities.find("hero");
    if (found) return found;
    const hero = this.world.entities.createKeyed("hero", START.floor);
    this.places.set(hero, { x: START.x, y: START.y });
    return hero;
  }

  get floor() {
    return this.world.floor(this.world.entities.clusterOf(this.hero));
  }

  get place() {
    return this.places.get(this.hero) ?? START;
  }

  /** The editor's objects on the hero's floor, each with its entity and its cell. */
  objects() {
    const side = Number(this.floor.mapProperties()["@tile_width"]);
    return this.world.entities.list(this.floor.id).flatMap((entity) => {
      const object = this.world.entities.objectOf(entity);
      // In Tiled, an object with a tile stands on its position.
      return object ? [{ entity, object, x: object.x / side, y: object.y / side - (object.tile ? 1 : 0) }] : [];
    });
  }

  /**
   * @param {string} floor
   * @param {{x: number, y: number}} place
   */
  goTo(floor, { x, y }) {
    this.world.entities.move(this.hero, floor);
    this.places.set(this.hero, { x, y });
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  step(right, down) {
    const [walls, x, y] = [this.floor.layer("walls"), this.place.x + right, this.place.y + down];
    const { width = 0, height = 0 } = walls.size ?? {};
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    this.world.history.checkpoint();
    const [met, tile] = [this.objects().find((each) => each.x === x && each.y === y), walls.get(x, y)];
    if (met?.object.class === "door") {
      this.goTo(String(met.object.properties.leads_to), FOOT_OF_STAIRS);
    } else if (met?.object.class === "chest") {
      this.world.variables.add("gold", Number(met.object.properties.gold));
      this.world.entities.destroy(met.entity);
    } else if (tile === STAIRS) {
      this.goTo(START.floor, START);
    } else if (tile === TREE || tile === DOOR) {
      walls.remove(x, y);
    } else if (tile === 0) {
      this.goTo(this.floor.id, { x, y });
    }
  }
}
