// Tests of the stylesheets. Class names are global, so two components must not choose the same one.

import assert from "node:assert/strict";

/** Classes that one component's stylesheet defines and another deliberately extends. */
const EXTENDED_CLASSES = [".notices", ".number"];

function listStylesheets(directory: URL): URL[] {
  return [...Deno.readDirSync(directory)].flatMap(({ name, isDirectory }) => {
    if (isDirectory) return listStylesheets(new URL(`${name}/`, directory));
    return name.endsWith(".css") ? [new URL(name, directory)] : [];
  });
}

Deno.test("class selector without a context appears in only one stylesheet", () => {
  const pathBySelector = new Map<string, string>();
  for (const url of listStylesheets(new URL("../", import.meta.url))) {
    const selectors = Deno.readTextFileSync(url).match(/(?<=^ *)\.[\w-]+(?=,$| \{$)/gm) ?? [];
    for (const selector of new Set(selectors)) {
      if (EXTENDED_CLASSES.includes(selector)) continue;
      const otherPath = pathBySelector.get(selector);
      assert.equal(otherPath, undefined, `${selector} is styled by ${otherPath} and ${url.pathname}`);
      pathBySelector.set(selector, url.pathname);
    }
  }
  assert.ok(pathBySelector.size > 100, `only ${pathBySelector.size} selectors were read`);
});
