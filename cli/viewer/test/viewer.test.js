// Drives pages that the command wrote in Chromium. TILEVAULT names the command, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";

const checkout = fileURLToPath(new URL("../../..", import.meta.url));
const [maps, golden] = [join(checkout, "examples-c/maps"), join(checkout, "tests/golden")];
const folder = mkdtempSync(join(tmpdir(), "viewer-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const MARK = [255, 59, 48];

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function tilevault(...words) {
  const command = process.env.TILEVAULT ?? join(checkout, "target/debug/tilevault");
  return execFileSync(command, words, { cwd: folder, maxBuffer: 1 << 30, stdio: "pipe" }).toString();
}

/** Writes a save on packed maps that has these members of an export. */
function importSave(file, pack, members) {
  const baseline = JSON.parse(tilevault("info", "--json", pack)).release;
  writeFileSync(join(folder, "save.json"), JSON.stringify({ baseline, records: {}, ...members }));
  tilevault("import", "save.json", "-o", file);
}

/** The page fails its test if it throws, or asks for anything but itself. */
async function view(context, ...words) {
  tilevault("view", ...words, "-o", "page.html");
  const [page, url, faults] = [await browser.newPage(), pathToFileURL(join(folder, "page.html")).href, []];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (request) => request.url() !== url && /^(http|file)/.test(request.url()) && faults.push(request.url()),
  );
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(() => {
    window.longestTask = 0;
    const note = (list) =>
      list.getEntries().forEach((task) => (window.longestTask = Math.max(window.longestTask, task.duration)));
    new PerformanceObserver(note).observe({ type: "longtask" });
  });
  await page.goto(url);
  await settled(page);
  return page;
}

function settled(page) {
  return page.waitForFunction(() => !document.querySelector("[aria-busy=true]"), null, { timeout: 120_000 });
}

async function rowsOf(page, selector) {
  await settled(page);
  const cells = (rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent).join("|"));
  return page.locator(selector).evaluateAll(cells);
}

const details = (page) => rowsOf(page, "#details tr");
const listed = (page) => rowsOf(page, "#rows button");

/** How many pixels of the map have each colour. */
async function colours(page) {
  await settled(page);
  const count = (canvas) => {
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    const counts = new Map();
    pixels.forEach((pixel) => counts.set(pixel & 0xffffff, (counts.get(pixel & 0xffffff) ?? 0) + 1));
    return [...counts];
  };
  return new Map(await page.locator("#map").evaluate(count));
}

async function markedPixels(page) {
  return (await colours(page)).get(MARK[0] | (MARK[1] << 8) | (MARK[2] << 16)) ?? 0;
}

async function picture(page) {
  await settled(page);
  return page.locator("#map").evaluate((canvas) => canvas.toDataURL());
}

async function noteLongestTask(context, page) {
  context.diagnostic(`the longest task took ${await page.evaluate(() => window.longestTask)} ms`);
}

tilevault("pack", maps, "-o", "maps.tv");
const chest = { key: "cellar#1", cluster: "cellar", change: "removed" };
importSave("robbed.sav", "maps.tv", { entities: [chest], variables: { gold: 3 } });
tilevault("set", "robbed.sav", "-b", "maps.tv", "--cell", "cellar", "walls", "2", "3", "4", "-o", "player.sav");
const PLAYER = ["player.sav", "--baseline", "maps.tv"];

test("a click shows a cell and an object before and after", async (context) => {
  const page = await view(context, ...PLAYER, "--images", maps);
  const { width, height } = await page.locator("#map").boundingBox();
  // The floor has 8 by 6 cells, and none is drawn larger than 64 pixels.
  const click = (x, y) =>
    page.click("#map", { position: { x: width / 2 + (x - 3.5) * 64, y: height / 2 + (y - 2.5) * 64 } });
  await click(2, 3);
  assert.match((await details(page))[1], /^walls\|(empty|\d+)\|4$/);
  assert.equal(await page.locator("#details tr.changed").count(), 1);
  await click(6, 1);
  assert.ok((await details(page)).includes('name|"old chest"|none'));
});

test("the real tiles, the marks, the layers and the shipped side each change the picture", async (context) => {
  const [plain, page] = [await view(context, ...PLAYER), await view(context, ...PLAYER, "--images", maps)];
  const pictures = [await picture(plain), await picture(page)];
  assert.ok((await markedPixels(page)) > 0);
  for (const label of ["Mark changes", "Shipped", "objects", "walls"]) {
    await page.getByLabel(label).click();
    pictures.push(await picture(page));
    assert.equal(await markedPixels(page), 0);
  }
  assert.equal(new Set(pictures).size, pictures.length);
});

test("dragging pans, the wheel zooms, and Fit undoes both", async (context) => {
  const page = await view(context, ...PLAYER);
  const pictures = [await picture(page)];
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(380, 340);
  await page.mouse.up();
  pictures.push(await picture(page));
  await page.mouse.wheel(0, 240);
  await page.waitForFunction((old) => document.getElementById("map").toDataURL() !== old, pictures[1]);
  assert.notEqual(pictures[1], pictures[0]);
  assert.deepEqual(await details(page), []);
  await page.click("#fit");
  assert.equal(await picture(page), pictures[0]);
});

test("the keyboard reaches every control, and works the map", async (context) => {
  const [page, reached] = [await view(context, ...PLAYER), []];
  while (reached.at(-1) !== "search" && reached.length < 30) {
    await page.keyboard.press("Tab");
    reached.push(await page.evaluate(() => document.activeElement.id));
  }
  const controls = [
    "floor",
    "saved",
    "marks",
    "next",
    "zoom-out",
    "zoom-in",
    "fit",
    "map",
    "details",
    "list",
    "search",
  ];
  assert.deepEqual(reached.filter(Boolean), controls);
  for (const [key, title] of [
    ["n", "Cell 6,1"],
    ["n", "Cell 2,3"],
    ["ArrowLeft", "Cell 1,3"],
    ["ArrowUp", "Cell 1,2"],
  ]) {
    await page.press("#map", key);
    await settled(page);
    assert.equal(await page.locator("#details h2").first().textContent(), title);
  }
  const pictures = new Set([await picture(page)]);
  for (const key of ["+", "Shift+ArrowDown", "s"]) {
    await page.press("#map", key);
    pictures.add(await picture(page));
  }
  assert.deepEqual([pictures.size, await page.isChecked("#shipped")], [4, true]);
});

test("the lists are searched by name and by field, and lead to the details", async (context) => {
  const page = await view(context, join(golden, "fields-high.sav"), "-b", join(golden, "fields.tv"));
  await page.fill("#search", "HP 41");
  assert.deepEqual(
    (await listed(page)).map((row) => row.split("|")[0]),
    ["rat"],
  );
  await page.click("#rows button");
  assert.ok((await details(page)).includes("components.stats.hp|42|41"));
  await page.fill("#search", "");
  await page.selectOption("#list", "Bytes");
  assert.ok((await listed(page)).some((row) => row.startsWith("Chunk entities|")));
});

test("sections, what is set aside and conflicts are listed", async (context) => {
  const page = await view(
    context,
    ...["world-low.sav", "-b", "maps-2.tv", "-u", "update.tvu"].map((word) =>
      word[0] === "-" ? word : join(golden, word),
    ),
  );
  for (const [list, expected] of [
    ["Sections", /hero\|version 2/],
    ["Set aside", /made on release/],
    ["Conflicts", /the update has/],
    ["Variables", /gold\|/],
  ]) {
    await page.selectOption("#list", list);
    assert.match((await listed(page)).join("\n"), expected);
    await page.locator("#rows button").last().click();
    assert.ok((await details(page)).length > 1);
  }
});

test("names from a save stay text", async (context) => {
  const name = `</script><img src=x onerror="window.broken=1">/*BLOBS*/<!--`;
  const layers = [{ z: 0, name, change: "new", width: 1, height: 1, tiles: [[1]] }];
  const floors = [{ id: name, change: "new", layers }];
  importSave("<b>.sav", "maps.tv", {
    floors,
    variables: { [name]: name, ["__proto__"]: 1 },
    entities: [{ key: name, cluster: name, change: "new" }],
  });
  const page = await view(context, "<b>.sav", "-b", "maps.tv");
  await page.selectOption("#floor", name);
  await page.selectOption("#list", "Variables");
  assert.deepEqual(await listed(page), [`${name}|${JSON.stringify(name)}`, "__proto__|1"]);
  await page.click("#rows button");
  assert.equal(await page.textContent("#details h2"), name);
  assert.deepEqual([await page.title(), await page.locator("img, b").count()], ["<b>.sav", 0]);
});

test("a replay's slider goes through its steps", async (context) => {
  const replay = join(golden, "patches/game.replay");
  const [page, info] = [await view(context, replay), JSON.parse(tilevault("info", "--json", replay))];
  await page.selectOption("#list", "Variables");
  await page.selectOption("#floor", "yard");
  const pictures = new Set();
  for (const step of [info.last_step, info.first_step, info.first_step + 20]) {
    await page.fill("#step", String(step - info.first_step));
    tilevault("replay", "extract", replay, "--step", String(step), "-o", "step.sav");
    const variables = Object.entries(JSON.parse(tilevault("export", "step.sav")).variables);
    const shown = (await listed(page)).filter((row) => !row.includes("|removed"));
    assert.deepEqual(shown.sort(), variables.map(([name, value]) => `${name}|${JSON.stringify(value)}`).sort());
    assert.match(await page.textContent("#step-name"), new RegExp(`^${step} `));
    pictures.add(await picture(page));
  }
  assert.equal(pictures.size, 3);
});

test("cells at the ends of an endless layer are found", async (context) => {
  const cells = [
    [-(2 ** 31), -(2 ** 31), 7],
    [2 ** 31 - 1, 2 ** 31 - 1, 8],
  ];
  importSave("far.sav", "maps.tv", {
    floors: [{ id: "a", change: "new", layers: [{ z: 0, change: "new", generated: "edits", cells }] }],
  });
  const page = await view(context, "far.sav", "-b", "maps.tv");
  for (const [x, y, tile] of cells) {
    await page.click("#next");
    assert.deepEqual(
      [(await details(page))[1], await page.textContent("#details h2")],
      [`z 0|none|${tile}`, `Cell ${x},${y}`],
    );
  }
});

test("a floor of 8,400 by 2,400 shows a single changed cell", async (context) => {
  const [width, height] = [8400, 2400];
  const tiles = new Uint32Array(width * height).map((_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    const depth = y - 500 - 120 * Math.sin(x / 300);
    return depth < 0 || Math.sin(x / 23 + Math.sin(y / 31) * 3) * Math.sin(y / 17) > 0.6
      ? 0
      : 1 + (depth >> 8) + ((x * 7 + y * 13) % 11 === 0) * 9;
  });
  const data = `<data encoding="base64" compression="zlib">${deflateSync(tiles, { level: 1 }).toString("base64")}</data>`;
  const size = `width="${width}" height="${height}"`;
  writeFileSync(
    join(folder, "wide.tmx"),
    `<map orientation="orthogonal" ${size} tilewidth="16" tileheight="16"><layer name="rock" ${size}>${data}</layer></map>`,
  );
  tilevault("pack", "wide.tmx", "-o", "wide.tv");
  importSave("new.sav", "wide.tv", {});
  tilevault("set", "new.sav", "-b", "wide.tv", "--cell", "wide", "rock", "8000", "2100", "99", "-o", "dug.sav");
  const page = await view(context, "dug.sav", "-b", "wide.tv");
  await page.click("#zoom-in");
  await page.click("#fit");
  await settled(page);
  await noteLongestTask(context, page);
  assert.ok((await markedPixels(page)) > 0 && (await colours(page)).size > 8);
  await page.click("#next");
  assert.equal((await details(page))[1], `rock|${tiles[2100 * width + 8000] || "empty"}|99`);
});

test("every floor of Tuxemon is drawn", async (context) => {
  assert.ok(process.env.TILEVAULT_SHARED, "TILEVAULT_SHARED must name the folder of the test data");
  tilevault("pack", join(process.env.TILEVAULT_SHARED, "games/tuxemon/mods/tuxemon/maps"), "-o", "tuxemon.tv");
  const page = await view(context, "tuxemon.tv");
  const [count, pictures] = [await page.locator("#floor option").count(), new Set()];
  for (let index = 0; index < count; index++) {
    await page.selectOption("#floor", { index });
    await settled(page);
    if (index % 20 === 0) pictures.add(await picture(page));
  }
  assert.ok(count >= 215 && pictures.size === Math.ceil(count / 20));
  await page.fill("#search", "teleport");
  assert.equal((await listed(page)).length, 200);
  await noteLongestTask(context, page);
  context.diagnostic(`the page has ${readFileSync(join(folder, "page.html")).length} bytes`);
});
