// A static web server that only this computer can reach.

import { once } from "node:events";
import fs from "node:fs/promises";
import http from "node:http";
import path from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
  ".wasm": "application/wasm",
};

/**
 * @param {string} site
 * @param {number} port 0 takes any free one.
 * @returns {Promise<{server: http.Server, url: string}>}
 */
export async function serve(site, port) {
  const server = http.createServer(async (request, response) => {
    try {
      // Parsing as a URL removes every "..". No file of the site needs percent signs decoded.
      const { pathname } = new URL(request.url ?? "/", "http://localhost");
      const file = path.join(site, pathname === "/" ? "index.html" : pathname);
      const contents = await fs.readFile(file);
      const type = TYPES[path.extname(file).toLowerCase()] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache" }).end(contents);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${address.port}/` };
}
