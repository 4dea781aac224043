// serve.js SITE PORT: serves the site, and opens it in the browser if there is a display.

import { spawn } from "node:child_process";
import { serve } from "./server.js";

const [site, port] = process.argv.slice(2);
try {
  const { url } = await serve(site, Number(port));
  console.log(`Board Warfare is at ${url}  (Ctrl-C stops the server)`);
  if (process.env.DISPLAY || process.env.WAYLAND_DISPLAY) {
    spawn("xdg-open", [url], { stdio: "ignore", detached: true }).on("error", () => console.log("Open it in a browser."));
  }
} catch (error) {
  console.error(`Cannot serve on port ${port}: ${error}\nChoose another, as in: make serve PORT=8387`);
  process.exit(1);
}
