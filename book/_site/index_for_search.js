// Usage: node index_for_search.js OUTPUT_FOLDER < a list of { url, content }, as JSON
import { readFileSync } from "node:fs";
import * as pagefind from "pagefind";

const succeed = ({ errors }) => {
  if (errors.length) throw new Error(errors.join("\n"));
};
const { index } = await pagefind.createIndex({ forceLanguage: "en" });
for (const section of JSON.parse(readFileSync(0, "utf8"))) {
  succeed(await index.addHTMLFile(section));
}
succeed(await index.writeFiles({ outputPath: process.argv[2] }));
await pagefind.close();
