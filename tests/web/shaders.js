// Runs the jobs of tests/code/shaders in Chromium, as WebGL 2 or as WebGPU, and saves their results. Any warning fails.
// A job with no rows is only compiled.
//   node shaders.js webgl|wgsl < jobs.txt

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { launch } from "./chromium.js";

function drawWithWebGL({ source, rows, numbers, textures }) {
  globalThis.gl ??= new OffscreenCanvas(128, 64).getContext("webgl2", { antialias: false });
  const { gl } = globalThis;
  const program = gl.createProgram();
  const corners = "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";
  for (const [stage, text] of [
    [gl.VERTEX_SHADER, corners],
    [gl.FRAGMENT_SHADER, source],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, `#version 300 es\n${text}`);
    gl.compileShader(shader);
    if (gl.getShaderInfoLog(shader)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  if (!rows) return "";
  gl.linkProgram(program);
  gl.useProgram(program);
  for (const { name, value } of numbers) gl.uniform1f(gl.getUniformLocation(program, name), value);
  textures.forEach(({ name, size, values }, unit) => {
    const [target, load] = size[2] ? [gl.TEXTURE_3D, "texImage3D"] : [gl.TEXTURE_2D, "texImage2D"];
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(target, gl.createTexture());
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl[load](target, 0, gl.R32F, ...size, 0, gl.RED, gl.FLOAT, new Float32Array(Uint8Array.fromBase64(values).buffer));
    gl.uniform1i(gl.getUniformLocation(program, name), unit);
  });
  const pixels = new Uint8Array(4 * 128 * rows);
  gl.viewport(0, 0, 128, rows);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  gl.readPixels(0, 0, 128, rows, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  if (gl.getError()) throw new Error(`WebGL failed: ${gl.getProgramInfoLog(program)}`);
  return pixels.toBase64();
}

async function computeWithWebGPU({ source, rows, numbers, textures }) {
  globalThis.device ??= await (await navigator.gpu.requestAdapter()).requestDevice();
  const { device } = globalThis;
  const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const module = device.createShaderModule({ code: source });
  const [remark] = (await module.getCompilationInfo()).messages;
  if (remark) throw new Error(`line ${remark.lineNum}: ${remark.message}`);
  if (!rows) return "";
  device.pushErrorScope("validation");
  const bindingOf = (name) => Number(source.match(`@binding\\((\\d+)\\) var\\S* ${name}:`)[1]);
  const results = device.createBuffer({ size: 4 * 128 * rows, usage: STORAGE | COPY_SRC });
  const entries = [{ binding: 0, resource: { buffer: results } }];
  for (const [struct, members] of Map.groupBy(numbers, ({ name }) => name.split(".")[0])) {
    const buffer = device.createBuffer({ size: 4 * members.length, usage: UNIFORM | COPY_DST });
    device.queue.writeBuffer(buffer, 0, new Float32Array(members.map(({ value }) => value)));
    entries.push({ binding: bindingOf(struct), resource: { buffer } });
  }
  for (const { name, size, values } of textures) {
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    const texture = device.createTexture({ size, dimension: `${size.length}d`, format: "r32float", usage });
    const layout = { bytesPerRow: 4 * size[0], rowsPerImage: size[1] };
    device.queue.writeTexture({ texture }, Uint8Array.fromBase64(values), layout, size);
    entries.push({ binding: bindingOf(name), resource: texture.createView() });
  }
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
  const copy = device.createBuffer({ size: results.size, usage: MAP_READ | COPY_DST });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(2, rows);
  pass.end();
  encoder.copyBufferToBuffer(results, 0, copy, 0, results.size);
  device.queue.submit([encoder.finish()]);
  const problem = await device.popErrorScope();
  if (problem) throw new Error(problem.message);
  await copy.mapAsync(GPUMapMode.READ);
  return new Uint8Array(copy.getMappedRange()).toBase64();
}

function readJob(line, folder) {
  const [name, rows, ...given] = line.split(" ");
  const job = { name, source: readFileSync(`${folder}/${name}.txt`, "utf8"), rows: +rows, numbers: [], textures: [] };
  for (const [uniform, first, ...size] of given.map((word) => word.split(/[=,]/))) {
    if (size.length === 0) job.numbers.push({ name: uniform, value: +first });
    else job.textures.push({ name: uniform, size: size.map(Number), values: readFileSync(first, "base64") });
  }
  return job;
}

const runner = process.argv[2];
const [folder, run] = runner === "wgsl" ? ["wgsl", computeWithWebGPU] : ["glsl", drawWithWebGL];
// The watchdog would end a slow compilation on a busy machine.
const browser = await launch([
  "--enable-unsafe-swiftshader",
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--disable-gpu-watchdog",
]);
try {
  const page = await browser.newPage();
  writeFileSync("blank.html", "<!doctype html>");
  await page.goto(`file://${resolve("blank.html")}`); // WebGPU needs a secure context, which a file is
  for (const line of readFileSync(0, "utf8").trim().split("\n")) {
    const job = readJob(line, folder);
    const results = await page.evaluate(run, job).catch((problem) => {
      throw new Error(`${job.name}: ${problem.message}`);
    });
    writeFileSync(`${runner}/${job.name}.r32`, results, "base64");
  }
} finally {
  await browser.close();
}
