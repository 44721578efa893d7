// node serve.mjs FOLDER [PORT]: serves a site until Ctrl+C.

import { serve } from "./server.mjs";

// A browser keeps the user's work under the address, so the port must be the same each time.
const [folder, port = "8417"] = process.argv.slice(2);
try {
  if (!/^\d+$/.test(port)) throw new Error("that is not a number");
  const { address } = await serve(folder, Number(port));
  console.log(`noisebox is at ${address} (Ctrl+C stops it)`);
} catch (problem) {
  console.error(`run: cannot serve on port ${port}: ${/** @type {Error} */ (problem).message}`);
  console.error("run: ./run web PORT takes another");
  process.exitCode = 1;
}
