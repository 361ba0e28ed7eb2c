// The package in Chromium: with no bundler, in a worker, and through Vite with the Phaser game, which is in `game`.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";
import { EXPECTED } from "./slot-checks.mjs";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const PACKAGE = "/node_modules/tilevault/dist/index.js";

/** Serves this folder as it is. A worker has no import map, so the package's name is spelt out. */
const files = createHttpServer(({ url }, response) => {
  if (!/^\/[\w/-]+\.(m?js|wasm)$/.test(url)) return response.setHeader("content-type", "text/html").end();
  const bytes = readFileSync(`.${url}`);
  response.setHeader("content-type", url.endsWith("js") ? "text/javascript" : "application/octet-stream");
  response.end(url.endsWith(".mjs") ? bytes.toString().replace('"tilevault"', `"${PACKAGE}"`) : bytes);
});
await new Promise((resolve) => files.listen(0, "127.0.0.1", resolve));
const origin = `http://127.0.0.1:${files.address().port}`;

after(async () => {
  await browser.close();
  files.close();
});

/** A tab that has `slots`, and the checks' functions, as globals. */
async function tab(context) {
  const page = await context.newPage();
  await page.goto(origin);
  await page.evaluate(async (path) => {
    Object.assign(window, await import(path), await import("/slot-checks.mjs"));
    await window.init();
    window.slots = await window.openSlots("saves");
  }, PACKAGE);
  return page;
}

const save = (page, day, options) =>
  page.evaluate(
    ([day, options]) => window.slots.save(window.onDay(day), "auto", options).catch((error) => error.code),
    [day, options],
  );
const load = (page) => page.evaluate(() => window.dayIn(window.slots, "auto"));

const WORKER = `import { checkSlots, damageInDatabase } from "./slot-checks.mjs";
  checkSlots("worker", damageInDatabase("worker")).then(postMessage, (error) => postMessage(error.stack));`;

test("slots in IndexedDB do what those in a folder do, in a page and in a worker", async () => {
  const page = await tab(await browser.newContext());
  assert.deepEqual(await page.evaluate(() => window.checkSlots("page", window.damageInDatabase("page"))), EXPECTED);
  writeFileSync("worker.mjs", WORKER);
  const inWorker = () =>
    new Promise((resolve) => (new Worker("/worker.mjs", { type: "module" }).onmessage = ({ data }) => resolve(data)));
  assert.deepEqual(await page.evaluate(inWorker), EXPECTED);
});

test("a tab does not save over what another has saved meanwhile", async () => {
  const context = await browser.newContext();
  const [first, second] = [await tab(context), await tab(context)];
  await save(first, 1);
  await load(second);
  const outcomes = await Promise.all([save(first, 2), save(second, 3)]);
  assert.deepEqual(outcomes.toSorted(), ["CONFLICT", undefined]);
  const [loser, winnersDay] = outcomes[0] ? [first, "3"] : [second, "2"];
  assert.equal(await load(await tab(context)), winnersDay);
  assert.deepEqual(
    [await save(loser, 4), await save(loser, 4, { overwrite: true }), await load(first)],
    ["CONFLICT", undefined, "4"],
  );
});

test("a full quota loses neither the slot nor its backup", async () => {
  const context = await browser.newContext();
  const blank = await context.newPage();
  await (await context.newCDPSession(blank)).send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 << 20 });
  const page = await tab(context);
  for (const day of [1, 2]) await save(page, day);
  const saveHuge = () => {
    const world = window.onDay(3);
    world.variables.set(
      "noise",
      Uint8Array.from({ length: 4 << 20 }, () => Math.random() * 256),
    );
    return window.slots.save(world, "auto").catch((error) => error.code);
  };
  assert.deepEqual([await page.evaluate(saveHuge), await load(page)], ["DISK_FULL", "2"]);
  // Chromium can go on refusing for a while after a write that was too large.
  for (let tries = 0; tries < 120 && (await save(page, 4)) === "DISK_FULL"; tries++) await page.waitForTimeout(500);
  assert.equal(await load(page), "4");
  await page.evaluate(() => window.damageInDatabase("saves")("auto.tvs"));
  assert.equal(await load(page), "2 BACKUP_USED");
});

async function play(url) {
  const page = await browser.newPage({ viewport: { width: 700, height: 600 } });
  const says = (text) => page.locator("#status", { hasText: text }).waitFor({ timeout: 60_000 });
  const press = async (keys) => {
    for (const key of keys) {
      await page.evaluate(() => (document.getElementById("status").textContent = ""));
      await page.keyboard.press({ u: "ArrowUp", d: "ArrowDown", l: "ArrowLeft", r: "ArrowRight" }[key] ?? key);
      await says("Saved.");
    }
  };
  const picture = async () => {
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    return page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  };
  await page.goto(url);
  await says("town/square 2,4, 0 gold. Ready.");
  const start = await picture();
  // Down to the cellar, through its door and to the chest, and one step that is taken back.
  await press("uudrrrrrruu" + "dz");
  await says("cellar 6,2, 25 gold. Saved.");
  const played = await picture();
  await page.reload();
  await says("cellar 6,2, 25 gold. Ready.");
  assert.ok((await picture()) === played && played !== start);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  await page.close();
}

const VITE = { root: "game", logLevel: "error", server: { host: "127.0.0.1" }, preview: { host: "127.0.0.1" } };

test("the Phaser game goes on after a reload, on Vite's server", async (context) => {
  const server = await (await createServer(VITE)).listen();
  context.after(() => server.close());
  await play(server.resolvedUrls.local[0]);
});

test("the Phaser game goes on after a reload, as Vite builds it", async (context) => {
  await build(VITE);
  const server = await preview(VITE);
  context.after(() => server.close());
  await play(server.resolvedUrls.local[0]);
});
