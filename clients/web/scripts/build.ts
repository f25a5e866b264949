// Bundles the client into the server's package.
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { build, type Plugin, stop, transform } from "esbuild";
import { LANGUAGES, PARTS_BY_BUNDLE, readMessages } from "./catalogues.ts";

const OUTPUT_DIRECTORY = "../../server/human_perceptron/web";
const BUNDLED_PACKAGES = ["preact", "@msgpack/msgpack", "@fontsource/fraunces"];
const STYLESHEET_NAMES = ["player", "activities", "projector", "host", "check"];

// esbuild emits a chunk for each set of entry points that share code. Making every lazy bundle import
// main.tsx keeps the code of the first load in one chunk.
const singleSharedChunkPlugin: Plugin = {
  name: "single-shared-chunk",
  setup: ({ onLoad }) =>
    onLoad({ filter: /[\\/]app[\\/]bundles[\\/]\w+\.ts$/ }, async ({ path }) => ({
      contents: `import "../main.tsx";${await Deno.readTextFile(path)}`,
      loader: "ts",
    })),
};

await Deno.mkdir(OUTPUT_DIRECTORY, { recursive: true });
await Deno.remove(OUTPUT_DIRECTORY, { recursive: true });
const { metafile } = await build({
  entryPoints: [
    "src/app/main.tsx",
    "src/app/icon.svg",
    ...STYLESHEET_NAMES.map((name) => `src/styles/${name}.css`),
  ],
  outdir: `${OUTPUT_DIRECTORY}/assets`,
  entryNames: "[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  charset: "utf8",
  format: "esm",
  target: ["safari15", "chrome90", "firefox91"],
  jsx: "automatic",
  jsxImportSource: "preact",
  loader: { ".woff2": "file", ".svg": "copy" },
  plugins: [singleSharedChunkPlugin],
});
const { code: startupScript } = await transform(Deno.readTextFileSync("src/app/startup-check.ts"), {
  loader: "ts",
  minify: true,
  target: "es5",
});
await stop();

const computeHash = (text: string) =>
  createHash("sha256").update(text).digest("hex").slice(0, 8).toUpperCase();
const escapeHtml = (text: unknown) =>
  `${text}`.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
const getAssetUrl = (path: string) => path.slice(path.indexOf("assets/"));

/**
 * Return the URL of the output for `sourcePath`, then the URLs of its static imports, which a browser would
 * otherwise discover one round trip later.
 */
function listOutputUrls(sourcePath: string): string[] {
  return Object.entries(metafile.outputs).flatMap(([path, { entryPoint, inputs, imports }]) =>
    (entryPoint ?? (path.endsWith(".js") ? "" : Object.keys(inputs)[0])) === sourcePath
      ? [path, ...imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => path)]
      : []
  ).map(getAssetUrl);
}

function writeOutputFile(path: string, text: string): void {
  Deno.mkdirSync(`${OUTPUT_DIRECTORY}/${path.split("/")[0]}`, { recursive: true });
  Deno.writeTextFileSync(`${OUTPUT_DIRECTORY}/${path}`, text);
}

const [mainUrl, ...sharedChunkUrls] = listOutputUrls("src/app/main.tsx");
const [fontUrl] = Object.keys(metafile.outputs).filter((path) => path.endsWith(".woff2")).map(getAssetUrl);
const serializedCatalogues = JSON.stringify([
  PARTS_BY_BUNDLE,
  LANGUAGES.map((language) => readMessages(language)),
]);
const catalogueHash = computeHash(serializedCatalogues);
const startupCheckUrl = `assets/startup-check-${computeHash(startupScript)}.js`;
writeOutputFile(startupCheckUrl, startupScript);
const languageNames = Object.fromEntries(LANGUAGES.map((tag) => [tag, readMessages(tag)["language.name"]]));
const filesByBundle = Object.fromEntries(
  Object.keys(PARTS_BY_BUNDLE).filter((name) => name !== "player").map((name) => [
    name,
    [...listOutputUrls(`src/app/bundles/${name}.ts`), ...listOutputUrls(`src/styles/${name}.css`)]
      .filter((file) => !sharedChunkUrls.includes(file)),
  ]),
);

for (const language of LANGUAGES) {
  for (const [name, parts] of Object.entries(PARTS_BY_BUNDLE)) {
    writeOutputFile(
      `assets/${name}.${language}-${catalogueHash}.json`,
      JSON.stringify(readMessages(language, parts)),
    );
  }
  // The server writes its reports from the same catalogues.
  writeOutputFile(`locales/${language}.json`, JSON.stringify(readMessages(language)));

  const messages = readMessages(language, PARTS_BY_BUNDLE.player);
  const valuesByPlaceholder: Record<string, string> = {
    language,
    main: mainUrl,
    font: fontUrl,
    startupCheck: startupCheckUrl,
    startupFailed: escapeHtml(readMessages(language)["check.startup-failed"]),
    noScript: escapeHtml(readMessages(language)["check.no-script"]),
    icon: listOutputUrls("src/app/icon.svg")[0],
    styles: listOutputUrls("src/styles/player.css")[0],
    preloads: sharedChunkUrls.map((file) => `<link rel="modulepreload" href="${file}" />`).join(""),
    manifest: JSON.stringify({ language, languageNames, catalogueHash, filesByBundle, messages }).replaceAll(
      "<",
      "\\u003c",
    ),
  };
  const pageTemplate = Deno.readTextFileSync("src/app/index.html").replace(/\n */g, "");
  writeOutputFile(
    `pages/${language}.html`,
    pageTemplate.replace(
      /"?\$(\w+)"?/g,
      (placeholder, name) =>
        placeholder.startsWith('"') && name !== "manifest"
          ? `"${valuesByPlaceholder[name]}"`
          : valuesByPlaceholder[name],
    ),
  );
}

const licenceNotices = BUNDLED_PACKAGES.map((name) =>
  `${name}\n\n${Deno.readTextFileSync(`node_modules/${name}/LICENSE`)}`
);
writeOutputFile("assets/notices.txt", licenceNotices.join("\n\n"));

// Over plain HTTP, browsers accept nothing better than gzip.
for (const directory of ["assets", "pages"]) {
  for (const { name } of [...Deno.readDirSync(`${OUTPUT_DIRECTORY}/${directory}`)]) {
    const path = `${OUTPUT_DIRECTORY}/${directory}/${name}`;
    if (!name.endsWith(".woff2")) {
      Deno.writeFileSync(`${path}.gz`, gzipSync(Deno.readFileSync(path), { level: 9 }));
    }
  }
}
