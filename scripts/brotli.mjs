// Writes a copy in Brotli beside each file that a browser loads. At this quality it takes seconds,
// which is why the server does not do it.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";

const FOLDER = "target/site/pkg";

const names = (await readdir(FOLDER)).filter((name) => /\.(wasm|js|css)$/.test(name));
await Promise.all(
  names.map(async (name) => {
    const smallest = await promisify(brotliCompress)(await readFile(`${FOLDER}/${name}`));
    await writeFile(`${FOLDER}/${name}.br`, smallest);
  }),
);
