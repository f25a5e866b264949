// The JSON manifest that the build embeds in each page. The server picks a page by the request's language.
export type Message = string | ({ other: string } & Partial<Record<Intl.LDMLPluralRule, string>>);

type Manifest = {
  /** The language of `messages`, which holds the player bundle's catalogue parts. */
  language: string;
  messages: Record<string, Message>;
  /** Each language's native name, by its tag. */
  languageNames: Record<string, string>;
  /** The hash in the names of the catalogues' files. */
  catalogueHash: string;
  /** Each bundle's scripts and styles. */
  filesByBundle: Record<string, string[]>;
};

export const manifest: Manifest = JSON.parse(document.getElementById("manifest")!.textContent!);
