// Gives each test its own copy of the site on loopback, and its own profile in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { serve } from "../tools/server.js";

export const SITE = path.resolve(process.env.BW_SITE);
const NATIVE = path.resolve(process.env.BW_NATIVE);
const PATIENCE_MS = 60_000;
export const DESKTOP = { viewport: { width: 1366, height: 860 } };
export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const executablePath = process.env.PATH.split(path.delimiter)
  .map((folder) => path.join(folder, "chromium"))
  .find((file) => fs.existsSync(file));
assert(executablePath, "chromium is not on PATH");
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
after(() => browser.close());

/** Waits until `check` gives something true, and returns that. */
export async function until(what, check) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(100)) {
    const result = await check();
    if (result) return result;
  }
  assert.fail(`waited in vain for ${what}`);
}

/** When the test ends, it fails if a page threw, broke its policy or asked another host. */
export async function visit(test, device = DESKTOP) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "bw-web-"));
  const site = path.join(folder, "site");
  fs.cpSync(SITE, site, { recursive: true });
  const { server, url } = await serve(site, 0);
  const context = await browser.newContext(device);
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on("request", (request) => request.url().replace(/^blob:/, "").startsWith(url) || faults.push(request.url()));
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
  test.after(async () => {
    await context.close();
    server.close();
    fs.rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });
  return {
    context,
    site,
    folder,
    native: (args, input) => execFileSync(NATIVE, args, { cwd: folder, input, encoding: "utf8" }),
    async open() {
      const page = await context.newPage();
      await page.goto(url);
      return new Player(page);
    },
  };
}

class Player {
  constructor(page) {
    this.page = page;
  }

  state(name) {
    return this.page.waitForSelector(`body[data-state=${name}]`);
  }

  /** The colour of a pixel of the game's 320 by 200. */
  pixel(x, y) {
    return this.page.evaluate(([x, y]) => {
      const canvas = document.querySelector("canvas");
      const place = [(x * canvas.width) / 320, (y * canvas.height) / 200];
      return [...canvas.getContext("2d").getImageData(...place, 1, 1).data];
    }, [x, y]);
  }

  async showsTitle() {
    const [sun, sky] = [await this.pixel(140, 107), await this.pixel(4, 4)];
    return sun[0] > 240 && sun[1] > 240 && sky[2] > sky[0];
  }

  title() {
    return until("the title screen", () => this.showsTitle());
  }

  map() {
    return until("grass", async () => {
      const [red, green, blue] = await this.pixel(200, 100);
      return green > red + 10 && green > blue + 10;
    });
  }

  async reload() {
    await this.page.reload();
    await this.title();
  }

  async place(x, y) {
    const box = await this.page.locator("canvas").boundingBox();
    return [box.x + ((x + 0.5) * box.width) / 320, box.y + ((y + 0.5) * box.height) / 200];
  }

  async click(x, y) {
    await this.page.mouse.click(...(await this.place(x, y)));
  }

  async tap(x, y) {
    await this.page.touchscreen.tap(...(await this.place(x, y)));
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).last().click();
  }

  says(text) {
    return this.page.getByText(text).waitFor();
  }

  /** Chooses files in the Files window, and leaves it open. */
  async upload(files) {
    if (!(await this.page.locator("#files").isVisible())) await this.press("Files");
    const uploads = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(bytes) }));
    await this.page.locator("#picker").setInputFiles(uploads);
  }

  async download(name) {
    await this.press("Files");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(`Download ${name}`)]);
    assert.equal(download.suggestedFilename(), name);
    await this.press("Close");
    return fs.readFileSync(await download.path());
  }

  /** What the browser's database holds. */
  async stored() {
    const entries = await this.page.evaluate(async () => {
      const { readDatabase } = await import("./database.js");
      return [...(await readDatabase())].map(([name, { bytes }]) => [name, [...bytes]]);
    });
    return Object.fromEntries(entries.map(([name, bytes]) => [name, Buffer.from(bytes)]));
  }

  storedFile(name) {
    return until(`${name} to be stored`, async () => (await this.stored())[name]);
  }

  /** Takes a picture if BW_PICTURES names a folder. */
  async picture(name) {
    if (process.env.BW_PICTURES) await this.page.screenshot({ path: path.join(process.env.BW_PICTURES, `${name}.png`) });
  }
}
