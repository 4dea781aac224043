// build.js RELEASE SITE: writes the static site, from the page, the emulator and the game's files.

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const PAGE = fileURLToPath(new URL("../page", import.meta.url));
const EMULATOR = fileURLToPath(new URL("../node_modules/emulators", import.meta.url));

const [release, site] = process.argv.slice(2);
if (!site || !fs.existsSync(path.join(release, "BW.EXE"))) {
  console.error("Usage: build.js RELEASE SITE, where the folder RELEASE holds BW.EXE");
  process.exit(2);
}

fs.cpSync(PAGE, site, { recursive: true, filter: (file) => !file.endsWith(".d.ts") });
fs.cpSync(release, path.join(site, "game"), { recursive: true });
for (const name of ["emulators.js", "wdosbox.js", "wdosbox.wasm"]) {
  fs.cpSync(path.join(EMULATOR, "dist", name), path.join(site, "emulator", name));
}
fs.cpSync(path.join(EMULATOR, "LICENSE"), path.join(site, "emulator/LICENSE.txt"));

const { version } = JSON.parse(fs.readFileSync(path.join(EMULATOR, "package.json"), "utf8"));
const licences = path.join(site, "licences.html");
fs.writeFileSync(licences, fs.readFileSync(licences, "utf8").replace("{{version}}", version));

// What the page has to fetch, with the sizes for its loading bar.
const fetched = ["emulator/wdosbox.wasm", ...fs.readdirSync(release).map((name) => `game/${name}`)];
const sizes = fetched.map((file) => [file, fs.statSync(path.join(site, file)).size]);
fs.writeFileSync(path.join(site, "sizes.json"), JSON.stringify(Object.fromEntries(sizes)));
