// pdf.js behind workers/runtime.py. The arguments are its folder, and getDocument's options as JSON.
import { openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [folder, options] = process.argv.slice(2);
const { getDocument } = await import(pathToFileURL(`${folder}/legacy/build/pdf.mjs`));

async function convert() {
  const data = new Uint8Array(readFileSync("document.pdf"));
  const task = getDocument({ data, ...JSON.parse(options) });
  try {
    const document = await task.promise;
    const pages = [];
    for (let number = 1; number <= document.numPages; number++) {
      const page = await document.getPage(number);
      const { items } = await page.getTextContent();
      // This is how its viewer copies a document's text.
      pages.push(items.map((item) => item.str + (item.hasEOL ? "\n" : "")).join(""));
      page.cleanup();
    }
    writeFileSync("document.txt", pages.join("\f"));
  } finally {
    await task.destroy();
  }
}

const replies = openSync(process.env.PDFGAUGE_REPLIES, "w");
writeSync(replies, "\n");
for await (const _ of createInterface({ input: process.stdin })) {
  const message = await convert().then(() => "", String);
  writeSync(replies, `${message.replace(/\s+/g, " ")}\n`);
}
