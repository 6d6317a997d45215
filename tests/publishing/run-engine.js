/** Clusters the cases on standard input with a published site's engine, in Pyodide. */
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";

const indexURL = `${process.argv[2]}/`;
const { loadPyodide } = await import(`${indexURL}pyodide.js`);
const { default: createPyodideModule } = await import(`${indexURL}pyodide.asm.js`);
const pyodide = await loadPyodide({ indexURL, createPyodideModule });
pyodide.unpackArchive(new Uint8Array(readFileSync(`${indexURL}packages.zip`)), "zip");
pyodide.globals.set("cases", await text(process.stdin));
const results = pyodide.runPython(`
import json
from predecon import dbscan, predecon

runs = [(predecon if "delta" in setting else dbscan)(points, **setting) for points, setting in json.loads(cases)]
json.dumps([[run.labels.tolist(), run.core.tolist(), run.evidence.statistics.weighted_count.tolist()] for run in runs])`);
console.log(results);
