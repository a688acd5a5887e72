// Starts Pyodide under Node.js, and calls a function of inside.py: see tools.in_pyodide.

import { readFileSync } from "node:fs";

const { pyodide: url, folders, step, values } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const { loadPyodide } = await import(url);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
for (const [inner, outer] of Object.entries(folders)) pyodide.mountNodeFS(inner, outer);
try {
  await pyodide.pyimport("runpy").run_path("/app_builder/inside.py").get(step)(...values.map((value) => pyodide.toPy(value)));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
process.exit(0);
