/** Bundles the table into the Python package. With --check, only says whether that is up to date. */

import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const LARGEST_BUNDLE = 300_000; // it is sent again for every table
const NOTICE = `/* Generated from js/ by "npm run build": do not edit. Long Suit, MIT licence. Includes morphdom (MIT), and Nunito and Fraunces (SIL Open Font License 1.1). */`;

const { outputFiles } = await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: [
    { in: "src/index.js", out: "table" },
    { in: "src/ui/styles/index.css", out: "table" },
  ],
  outdir: "../src/longsuit_widget/hosts/notebook/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "chrome116", "safari17.4", "firefox125"],
  loader: { ".woff2": "binary" },
  banner: { js: NOTICE, css: NOTICE },
  write: false,
});

const size = outputFiles.reduce((sum, file) => sum + file.contents.length, 0);
if (size > LARGEST_BUNDLE) throw new Error(`The bundle is ${size} bytes, over ${LARGEST_BUNDLE}.`);

for (const file of outputFiles) {
  if (!process.argv.includes("--check")) await writeFile(file.path, file.contents);
  else if ((await readFile(file.path, "utf8")) !== file.text) {
    throw new Error(`${file.path} is stale. Run "npm run build" in js/.`);
  }
}
console.log(`The bundle is up to date: ${size} bytes.`);
