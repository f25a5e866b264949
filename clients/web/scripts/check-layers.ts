// Fails if the client's imports form a cycle, or if a module imports from a higher layer than its own.
// Type-only imports count. Dynamic imports do not: they are how ui/lazy-bundle.tsx loads the bundles.
import { dirname, join } from "node:path/posix";

/** The directories of src, lowest first. A module may import from its own layer and from those before it. */
const LAYERS = [
  "test-support",
  "locales",
  "styles",
  "protocol.gen.ts",
  "browser",
  "i18n",
  "a11y",
  "net",
  "state",
  "ui",
  "graph",
  "features/room",
  "features/bag",
  "features/measuring",
  "features/exercises",
  "features/training",
  "features/match",
  "features/prediction",
  "features/machine-run",
  "features/inquiry",
  "features/piecework",
  "features/captcha",
  "features/light-trace",
  "features/bill",
  "features/debrief",
  // Every other feature, which needs a line of its own only once a feature imports it.
  "features/*",
  "pages/shared",
  "pages/player",
  "pages/projector",
  "pages/host",
  "pages/replay",
  "pages/network-check",
  "app",
];

const STATIC_IMPORT = /^(?:import|export)\s(?:[^;"]*\sfrom\s)?"(\.[^"]+)"/gm;

/** Return the paths of the TypeScript modules under `directory`. All paths are relative to src. */
function listModules(directory: string): string[] {
  return [...Deno.readDirSync(join("src", directory))].flatMap(({ name, isDirectory }) => {
    const path = join(directory, name);
    return isDirectory ? listModules(path) : /\.tsx?$/.test(name) ? [path] : [];
  });
}

function listImports(path: string): string[] {
  const source = Deno.readTextFileSync(join("src", path));
  return [...source.matchAll(STATIC_IMPORT)].map(([, specifier]) => join(dirname(path), specifier));
}

/** Return the directory that `path` is layered by, and that directory's index in `LAYERS`. */
function findLayer(path: string): { name: string; index: number } {
  const name = path.match(/^((features|pages)\/)?[^/]+/)![0];
  const index = LAYERS.indexOf(name.startsWith("features/") && !LAYERS.includes(name) ? "features/*" : name);
  if (index < 0) throw new Error(`${name} is not in LAYERS`);
  return { name, index };
}

function findLayerViolations(importsByModule: Map<string, string[]>): string[] {
  return [...importsByModule].flatMap(([importer, imports]) => {
    const importerLayer = findLayer(importer);
    return imports.flatMap((path) => {
      const { name, index } = findLayer(path);
      const isAllowed = name === importerLayer.name || index < importerLayer.index;
      return isAllowed ? [] : [`${importer} imports ${path}, but ${name} is not below ${importerLayer.name}`];
    });
  });
}

function findCycles(importsByModule: Map<string, string[]>): string[] {
  const cycles: string[] = [];
  const visitedModules = new Set<string>();
  function visitModule(path: string, importers: string[]): void {
    if (importers.includes(path)) {
      cycles.push(`import cycle: ${[...importers.slice(importers.indexOf(path)), path].join(" -> ")}`);
    } else if (!visitedModules.has(path)) {
      visitedModules.add(path);
      for (const importedPath of importsByModule.get(path) ?? []) {
        visitModule(importedPath, [...importers, path]);
      }
    }
  }
  for (const path of importsByModule.keys()) visitModule(path, []);
  return cycles;
}

const importsByModule = new Map(listModules(".").map((path) => [path, listImports(path)]));
const problems = [...findLayerViolations(importsByModule), ...findCycles(importsByModule)];
for (const problem of problems) console.error(problem);
Deno.exit(problems.length ? 1 : 0);
