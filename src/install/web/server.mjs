// A plain static server, with no special headers, on this machine alone.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
};

/**
 * @param {string} folder
 * @param {number} port 0 takes any that is free.
 * @returns {Promise<{ server: import("node:http").Server, address: string }>}
 */
export function serve(folder, port) {
  const server = createServer(async (request, response) => {
    try {
      // Made plain while it is still absolute, it cannot lead out of the folder.
      const path = normalize(decodeURIComponent(new URL(`http://host${request.url}`).pathname));
      const file = join(folder, path, path.endsWith("/") ? "index.html" : "");
      const bytes = await readFile(file);
      response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("There is no such file.\n");
    }
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => {
      const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ server, address: `http://127.0.0.1:${bound.port}/` });
    });
  });
}
