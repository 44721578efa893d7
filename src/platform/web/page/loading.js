// Downloads the compiled program and the bundled files. They are gzipped already, since a host may not do it.

import { SIZES } from "./sizes.js";

/**
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<import("../common/instance.js").Program>}
 */
export async function loadProgram(onProgress) {
  const total = Object.values(SIZES).reduce((sum, size) => sum + size);
  let received = 0;

  /**
   * @param {string} name
   * @param {string} type
   */
  async function download(name, type) {
    const response = await fetch(new URL(`../${name}`, import.meta.url));
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for ${name}`);
    const counter = new TransformStream({
      transform(chunk, next) {
        received += chunk.length;
        onProgress(received / total);
        next.enqueue(chunk);
      },
    });
    const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Response(unpacked, { headers: { "Content-Type": type } });
  }

  const [code, bundled] = await Promise.all([
    WebAssembly.compileStreaming(download("program.bin", "application/wasm")),
    download("bundled.bin", "application/octet-stream").then((response) => response.arrayBuffer()),
  ]);
  return { code, bundled };
}
