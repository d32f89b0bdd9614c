// Bundles each file of src/entries/ into the folder given, beside the files of page/.
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const MOST_GZIPPED_BYTES = 200_000;
const outdir = process.argv[2];

rmSync(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ["src/entries/*.ts"],
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  minify: true,
  target: ["es2022", "safari16.4"],
  legalComments: "eof",
});
cpSync(join(import.meta.dirname, "page"), outdir, { recursive: true });

const gzipped = readdirSync(outdir)
  .map((name) => gzipSync(readFileSync(join(outdir, name))).length)
  .reduce((sum, size) => sum + size);
console.log(`The bundle is ${Math.round(gzipped / 1000)} kB gzipped.`);
if (gzipped > MOST_GZIPPED_BYTES) {
  console.error(`error: It may be at most ${MOST_GZIPPED_BYTES / 1000} kB.`);
  process.exit(1);
}
