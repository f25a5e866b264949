// Reads the message catalogues. A language is a directory in src/locales, and a part is a JSON file in it.
export type Messages = Record<string, unknown>;

/** The catalogue parts that each bundle loads. The player's parts are embedded in the HTML page. */
export const PARTS_BY_BUNDLE = {
  player: ["player", "connection"],
  check: ["check"],
  activities: ["activities"],
  projector: ["activities", "projector"],
  host: ["activities", "projector", "host", "files", "imports", "jobs", "lessons"],
};

const listDirectory = (directory: string) =>
  [...Deno.readDirSync(directory)].sort((a, b) => a.name < b.name ? -1 : 1);

export const LANGUAGES = listDirectory("src/locales").filter((entry) => entry.isDirectory).map(({ name }) =>
  name
);

const ALL_PARTS = listDirectory("src/locales/en").flatMap(({ name }) => name.match(/^\w+(?=\.json$)/) ?? []);

function readPart(language: string, part: string): Messages {
  try {
    return JSON.parse(Deno.readTextFileSync(`src/locales/${language}/${part}.json`));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return {};
    throw new Error(`${language}/${part}.json cannot be read`, { cause: error });
  }
}

/**
 * Return the messages of `parts` in `language`. Missing keys fall back to English, so that an incomplete
 * translation can be tested.
 */
export function readMessages(language: string, parts = ALL_PARTS): Messages {
  return Object.assign({}, ...["en", language].flatMap((tag) => parts.map((part) => readPart(tag, part))));
}
