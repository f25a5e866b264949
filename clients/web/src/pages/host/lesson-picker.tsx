// The picker for a built-in lesson or a lesson file.
import { formatNumber } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import { buildAuthorizedRequest } from "../../net/authorization.ts";
import type { LessonName } from "../../protocol.gen.ts";
import { FileInput } from "../../ui/file-input.tsx";

export type LessonChoice = LessonName | File | null;

type LessonText = { text: string | null; problem: "too_long" | "not_text" | null; limit: number };

// More than the server accepts, so that it can report a longer file as too long.
const MAX_UPLOAD_BYTES = 100_000;

/** Return the text of a lesson file, which the server decodes, or an error message for the host. */
export async function readLessonFile(
  file: File,
  token: string,
): Promise<{ lesson_file: string } | { error: string }> {
  // A browser refuses to read a file that has changed since it was chosen.
  const body = await file.slice(0, MAX_UPLOAD_BYTES).arrayBuffer().catch(() => null);
  if (!body) return { error: t("desk.file-changed") };
  const result: LessonText | null = await fetch("lessons", {
    method: "POST",
    body,
    ...buildAuthorizedRequest(token),
  })
    .then((response) => response.json())
    .catch(() => null);
  if (!result) return { error: t("file.failed") };
  return result.problem
    ? { error: t(`file.lesson.${result.problem}`, { limit: formatNumber(result.limit) }) }
    : { lesson_file: result.text! };
}

/** A lesson's illustration, in a 120 by 60 box. `tables` and `chairs` are flat lists of x, y coordinates. */
type Sketch = { tables?: number[]; chairs?: number[]; outlinePath?: string; linePath: string };

const SKETCHES: Record<LessonName, Sketch> = {
  classroom: {
    outlinePath: "M14 12v40M14 35h18v17M66 27h44M71 27v25M105 27v25M6 52h108",
    tables: [88, 20],
    chairs: [24, 28],
    linePath: "M40 4 58 57",
  },
  remote: {
    outlinePath: "M8 10h46v32H8zM22 51h18M31 42v9M66 10h46v32H66zM80 51h18M89 42v9",
    tables: [100, 19, 42, 18],
    chairs: [19, 34, 78, 34],
    linePath: "M13 16 49 37M71 16 107 37",
  },
  lecture: {
    chairs: [12, 38, 31, 44, 50, 47, 70, 47, 89, 44, 108, 38, 26, 28, 48, 33, 72, 33, 94, 28],
    outlinePath: "M38 4h44v19H38z",
    linePath: "M43 19 77 8",
  },
  match: { tables: [50, 10, 68, 13], chairs: [50, 48, 70, 50], linePath: "M8 12 112 48M8 46 112 14" },
  bias: {
    outlinePath: "M8 20 34 25M46 27 72 32M84 34 112 40",
    tables: [24, 10, 62, 17, 96, 14],
    chairs: [22, 48, 62, 47, 84, 50],
    linePath: "M30 57 84 3",
  },
  labour: {
    outlinePath:
      "M12 14v32M21 14v32M30 14v32M39 14v32M6 40 45 20M56 14v32M65 14v32M74 14v32M83 14v32M102 14v32M111 14v32",
    linePath: "M50 40 89 20",
  },
  original: {
    outlinePath: "M16 4v48h92M16 20h-4M16 36h-4M46 52v4M76 52v4",
    tables: [44, 14],
    chairs: [80, 41],
    linePath: "M16 52 100 8",
  },
  solo: {
    outlinePath: "M66 24h18v18H66zM75 24v-7M72 32v2M78 32v2M94 24h18v18H94zM103 24v-7M100 32v2M106 32v2",
    chairs: [24, 33],
    linePath: "M54 5 42 55",
  },
};

const toPoints = (coordinates: number[] = []) =>
  coordinates.flatMap((x, index) => index % 2 ? [] : [[x, coordinates[index + 1]]]);

function LessonSketch({ sketch: { tables, chairs, outlinePath, linePath } }: { sketch: Sketch }) {
  return (
    <svg viewBox="0 0 120 60" aria-hidden="true">
      <path class="sketch-outline" d={outlinePath} />
      {toPoints(tables).map(([x, y]) => <rect key={x} x={x - 4} y={y - 4} width={8} height={8} />)}
      {toPoints(chairs).map(([x, y]) => <circle key={x} cx={x} cy={y} r={4.2} />)}
      <path class="sketch-thread" d={linePath} />
    </svg>
  );
}

export function LessonPicker(
  { selectedLesson, onSelect }: { selectedLesson: LessonChoice; onSelect: (lesson: LessonChoice) => void },
) {
  const isFileSelected = selectedLesson instanceof File;
  return (
    <div class="lessons" role="group" aria-label={t("lesson.title")}>
      {[...Object.keys(SKETCHES) as LessonName[], null].map((name) => (
        <button
          type="button"
          key={name ?? ""}
          class={name ? "tile" : "tile plain"}
          aria-pressed={name === selectedLesson}
          onClick={() => onSelect(name)}
        >
          {name && <LessonSketch sketch={SKETCHES[name]} />}
          <b>{t(`lesson.${name ?? "none"}`)}</b>
          <span>{t(`lesson.${name ?? "none"}.about`)}</span>
        </button>
      ))}
      <FileInput
        className={isFileSelected ? "tile plain selected" : "tile plain"}
        accept=".toml,.txt"
        onFile={onSelect}
      >
        <b>{isFileSelected ? selectedLesson.name : t("lesson.own")}</b>
        <span>{t("lesson.own.about")}</span>
      </FileInput>
    </div>
  );
}
