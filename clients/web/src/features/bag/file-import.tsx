// Imports cards from a file or pasted cells. The server stores nothing, so each change resends them.
import { useEffect, useState } from "preact/hooks";
import { generateRandomToken } from "../../browser/random-token.ts";
import { formatList, formatNumber } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import { buildAuthorizedRequest } from "../../net/authorization.ts";
import { getSection } from "../../net/sections.ts";
import type { FilePreview, FileProblem } from "../../protocol.gen.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Field } from "../../ui/field.tsx";
import { FileInput } from "../../ui/file-input.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";
import { Select } from "../../ui/select.tsx";
import { ImportPreview } from "./import-preview.tsx";

type ImportOptions = Partial<
  Record<
    "sheet" | "x" | "y" | "label" | "name" | "positive" | "negative" | "decimal" | "sample" | "seed",
    string
  >
>;

type SelectOption = [value: string, text: string];

// One byte over the server's limit is enough for the server to report that the file is too large.
const MAX_UPLOAD_BYTES = 5 * 2 ** 20 + 1;
const SAMPLE_SIZES = [6, 8, 10, 12, 16, 20, 50, 100, 200];

/** Return the query parameters that describe the bag, so that the server can fit a file's cards to it. */
function useBagParameters(): string[][] {
  const { view } = useSession();
  const setup = useSection("setup");
  if (!setup.cards.length) return [];
  const subject = getSection(view, "bag").graph.subject ?? { positive: "table", negative: "chair" };
  return Object.entries(subject).map(([key, value]) => [`known_${key}`, value]);
}

/**
 * Upload `source` whenever it, `importOptions` or the bag changes, and return the preview or the
 * request's state.
 */
function usePreview(
  source: File | string,
  importOptions: ImportOptions,
): FilePreview | "reading" | "failed" | undefined {
  const { code, token } = useSession().connection.credentials;
  const bagParameters = useBagParameters();
  const bagKey = JSON.stringify(bagParameters);
  const [result, setResult] = useState<{ dependencies: unknown[]; preview: FilePreview | "failed" }>();
  useEffect(() => {
    if (!source) return;
    const abortController = new AbortController();
    const parameters = [...Object.entries(importOptions).filter(([, value]) => value), ...bagParameters];
    const query = new URLSearchParams(
      typeof source === "string" ? [...parameters, ["pasted", ""]] : parameters,
    );
    const request = {
      method: "POST",
      body: source.slice(0, MAX_UPLOAD_BYTES),
      ...buildAuthorizedRequest(token),
      signal: abortController.signal,
    };
    fetch(`files/${code}?${query}`, request)
      .then((response) => response.json())
      .catch(() => "failed")
      .then((preview) =>
        abortController.signal.aborted ||
        setResult({ dependencies: [source, importOptions, bagKey], preview })
      );
    return () => abortController.abort();
  }, [source, importOptions, bagKey]);
  if (!source) return undefined;
  if (result?.dependencies[0] !== source) return "reading";
  // While a request is pending, the selects stay visible, but cards parsed with stale options must not be
  // offered.
  return (result.dependencies[1] === importOptions && result.dependencies[2] === bagKey) ||
      result.preview === "failed"
    ? result.preview
    : { ...result.preview, found: null, problem: null };
}

function describeFileProblem({ code, row, column, value, candidates, role, limit }: FileProblem): string {
  const values = {
    value: value ?? "",
    candidates: formatList(candidates),
    role: role ? t(`file.${role}`) : "",
    limit: formatNumber(limit ?? 0),
  };
  const cause = t(`file.problem.${code}`, values);
  if (row === null && column === null) return cause;
  return t(row === null ? "file.at-column" : column === null ? "file.at-row" : "file.at-cell", {
    row: row ?? "",
    column: column ?? "",
    cause,
  });
}

const toOptions = (values: string[]) => values.map((value): SelectOption => [value, value]);

/** Columns are chosen by position, since a header can be empty, repeated or truncated. */
function getColumnOptions({ headers, rows }: FilePreview): SelectOption[] {
  return headers.map((header, index) => {
    const position = `#${index + 1}`;
    const isUnnamed = !header || header === position;
    const example = rows[0]?.[index];
    return [position, isUnnamed ? (example ? `${position} (${example})` : position) : header];
  });
}

export function FileImport() {
  const [source, setSource] = useState<File | string>("");
  const [importOptions, setImportOptions] = useState<ImportOptions>({});
  const [sheetNames, setSheetNames] = useState<string[]>([]);
  const preview = usePreview(source, importOptions);
  const loadedPreview = typeof preview === "object" ? preview : undefined;
  const columnOptions = loadedPreview ? getColumnOptions(loadedPreview) : [];
  const changeSource = (
    newSource: File | string,
  ) => (setSource(newSource), setImportOptions({ seed: generateRandomToken(4) }), setSheetNames([]));
  useEffect(
    () =>
      void (loadedPreview?.problem?.code === "sheet_needed" &&
        setSheetNames(loadedPreview.problem.candidates)),
    [
      loadedPreview?.problem,
    ],
  );

  const renderSelect = (
    name: Exclude<keyof ImportOptions, "seed">,
    options: SelectOption[],
    resetOptions: ImportOptions = {},
  ) => (
    <Select
      key={name}
      label={t(`file.${name}`)}
      value={importOptions[name] ?? ""}
      options={[
        ["", t(name === "sample" ? "file.all" : "file.automatic")],
        ...options,
      ]}
      onSelect={(value) => setImportOptions({ ...importOptions, ...resetOptions, [name]: value })}
    />
  );
  return (
    <div class="stack file-import">
      <FileInput
        className="tile plain"
        accept=".csv,.tsv,.txt,.tab,.data,.dat,.arff,.xlsx,.xlsm,.xls,.ods"
        onFile={changeSource}
      >
        <b>{typeof source === "string" ? t("file.drop") : source.name}</b>
        <span>{t("file.choose")}</span>
      </FileInput>
      <Field label={t("file.paste")}>
        <textarea
          rows={2}
          value={typeof source === "string" ? source : ""}
          onInput={(event) => changeSource(event.currentTarget.value)}
        />
      </Field>
      {loadedPreview && (
        <div class="field-grid">
          {sheetNames.length > 0 &&
            renderSelect("sheet", toOptions(sheetNames), {
              x: "",
              y: "",
              label: "",
              name: "",
              positive: "",
              negative: "",
            })}
          {loadedPreview.headers.length > 0 && [
            renderSelect("x", columnOptions),
            renderSelect("y", columnOptions),
            renderSelect("label", columnOptions, { positive: "", negative: "" }),
            renderSelect("name", columnOptions),
            renderSelect("positive", toOptions(loadedPreview.classes)),
            renderSelect("negative", toOptions(loadedPreview.classes)),
            renderSelect("sample", toOptions(SAMPLE_SIZES.map(String))),
          ]}
          {(importOptions.decimal || loadedPreview.problem?.code === "ambiguous_number") &&
            renderSelect("decimal", [["point", t("file.decimal.point")], ["comma", t("file.decimal.comma")]])}
        </div>
      )}
      <div role="status">
        {typeof preview === "string" && <p class="muted">{t(`file.${preview}`)}</p>}
        {loadedPreview?.problem && <p class="callout">{describeFileProblem(loadedPreview.problem)}</p>}
      </div>
      {loadedPreview?.found
        ? <ImportPreview fileCards={loadedPreview.found} onImported={() => changeSource("")} />
        : loadedPreview && loadedPreview.rows.length > 0 && <RawCellTable preview={loadedPreview} />}
    </div>
  );
}

/** Shows the file's first rows as they were read, for when no cards could be parsed. */
function RawCellTable({ preview: { headers, rows } }: { preview: FilePreview }) {
  return (
    <ScrollArea label={t("file.preview")}>
      <table class="data-table">
        <thead>
          <tr>{headers.map((header, index) => <th key={index}>{header}</th>)}</tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>{row.map((cell, column) => <td key={column}>{cell}</td>)}</tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
