// Draws the packed maps with Phaser, and saves after each step. It reads no file of Tiled's, only the pack and its images.

import Phaser from "phaser";
import { World, init, openSlots } from "tilevault";
import { Rules } from "./rules.js";

const MOVES = { LEFT: [-1, 0], RIGHT: [1, 0], UP: [0, -1], DOWN: [0, 1] };
const status = /** @type {HTMLElement} */ (document.getElementById("status"));

await init();
const world = new World();
world.loadBaseline(await (await fetch("maps.tv")).arrayBuffer());
const rules = new Rules(world);
const slots = await openSlots("cellar");
(await slots.load(world, "auto"))?.dispose();

/** @param {string} news */
function tell(news) {
  const { x, y } = rules.place;
  status.textContent = `${rules.floor.id} ${x},${y}, ${world.variables.get("gold") ?? 0} gold. ${news}`;
}

class Play extends Phaser.Scene {
  preload() {
    const images = world
      .floors()
      .flatMap((floor) => floor.tilesets.map((_, index) => floor.tilesetProperties(index)["@image"]));
    new Set(images.map(String)).forEach((image) => this.load.image(image, image));
  }

  create() {
    for (const [key, [right, down]] of Object.entries(MOVES)) {
      this.input.keyboard?.on(`keydown-${key}`, () => this.play(() => rules.step(right, down)));
    }
    this.input.keyboard?.on("keydown-Z", () => this.play(() => world.history.undo()));
    this.draw();
    tell("Ready.");
  }

  /** @param {() => void} move */
  play(move) {
    move();
    this.draw();
    tell("Saving.");
    slots.save(world, "auto").then(
      () => tell("Saved."),
      (error) => tell(`Not saved: ${error.message}`),
    );
  }

  draw() {
    this.children.removeAll(true);
    const { floor, place } = rules;
    const side = Number(floor.mapProperties()["@tile_width"]);
    for (const layer of floor.layers)
      layer.cells().forEach(({ x, y, tile }) => this.drawTile(tile, x * side, y * side));
    rules.objects().forEach(({ object, x, y }) => this.drawTile(object.tile, x * side, y * side));
    this.add.circle((place.x + 0.5) * side, (place.y + 0.5) * side, side / 3, 0xffd54a).setStrokeStyle(1, 0);
  }

  /**
   * @param {number} tile
   * @param {number} left
   * @param {number} top
   */
  drawTile(tile, left, top) {
    const picture = rules.floor.picture(tile);
    if (!picture) return;
    const { image, x, y, width, height, flipX, flipY } = picture;
    const [texture, frame] = [this.textures.get(image), `${x},${y}`];
    if (!texture.has(frame)) texture.add(frame, 0, x, y, width, height);
    this.add.image(left, top, image, frame).setOrigin(0).setFlip(flipX, flipY);
  }
}

new Phaser.Game({
  type: Phaser.CANVAS,
  parent: "game",
  width: 160,
  height: 112,
  zoom: 4,
  pixelArt: true,
  banner: false,
  scene: Play,
});
