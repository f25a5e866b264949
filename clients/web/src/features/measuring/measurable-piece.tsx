// A piece from the showroom, with a tape to measure it.
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { t } from "../../i18n/translate.ts";
import type { Drawing, LengthUnit, Outline } from "../../protocol.gen.ts";
import { Button } from "../../ui/button.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { describePiece } from "../../ui/piece-image.tsx";
import { useElementSize } from "../../ui/use-element-size.ts";
import { computeBounds, PieceOutline } from "./piece-outline.tsx";
import { type TapeEnds, TapeLayout } from "./tape-layout.ts";
import {
  computeReading,
  formatLength,
  getStepLength,
  MAGNIFIER,
  moveTapeEnd,
  TapeMeasure,
} from "./tape-measure.tsx";

export type Dimension = "height" | "width" | "depth";

/** The tape's ends for each dimension, in the drawing's units, with the index of the end that moved last. */
export type TapePositions = Partial<Record<Dimension, { ends: TapeEnds; end: number }>>;

type Props = {
  piece: number;
  drawing: Drawing;
  dimension: Dimension;
  unit: LengthUnit;
  /** Whether the height is measured to the top of the whole piece, instead of to its seat or table top. */
  isOverallHeight: boolean;
  positions: TapePositions;
  onMove: (ends: TapeEnds, end: number) => void;
  /** The button that accepts the reading. */
  children: ComponentChildren;
};

/** Identify `drawing` by its content, since the same drawing may be sent again as a new object. */
export function getDrawingKey({ metre, floor, front }: Drawing): string {
  return `${metre} ${floor} ${front[0].points}`;
}

/** Remounts its content when the drawing changes, since the memoised scene does not depend on `drawing`. */
export function MeasurablePiece(props: Props) {
  return <PieceWithTape key={getDrawingKey(props.drawing)} {...props} />;
}

function PieceWithTape(
  { piece, drawing, dimension, unit, isOverallHeight, positions, onMove, children }: Props,
) {
  const areaRef = useRef<HTMLDivElement>(null);
  const { width, height } = useElementSize(areaRef);
  const isWholePiece = isOverallHeight && dimension === "height";
  const scene = useMemo(
    () =>
      width > 120 && height > 120 ? buildScene(drawing, dimension, isWholePiece, width, height) : undefined,
    [dimension, isWholePiece, width, height],
  );
  const thumbnail = useMemo(() => <Thumbnail view={dimension === "height" ? drawing.top : drawing.front} />, [
    dimension,
  ]);
  const { ends, end = 1 } = positions[dimension] ?? {};

  /** Lengthen the measured span by `stepCount` steps, by moving the end that was moved last. */
  function adjustLength(stepCount: number) {
    const currentEnds = ends ?? scene!.initialEnds;
    const position = currentEnds[end] + (end ? stepCount : -stepCount) * getStepLength(drawing.metre, unit);
    onMove(moveTapeEnd(scene!.layout, currentEnds, end, position), end);
  }

  return (
    <>
      <figure class="measurable-piece" data-theme="light">
        <figcaption>
          {thumbnail}
          <span>{t(`showpiece.${isWholePiece ? "overall" : dimension}`)}</span>
          <b class="tape-reading" role="status">
            {formatLength(ends ? computeReading(ends, drawing.metre, unit) : "?", unit)}
          </b>
        </figcaption>
        <div class="measuring-area" ref={areaRef}>
          <svg
            width={width}
            height={height}
            role="img"
            aria-label={t(`showpiece.${dimension === "height" ? "front" : "top"}`, {
              piece: describePiece(piece),
            })}
          >
            {scene?.picture}
          </svg>
          {scene && (
            <TapeMeasure
              key={dimension}
              layout={scene.layout}
              unitsPerMetre={drawing.metre}
              unit={unit}
              ends={ends ?? scene.initialEnds}
              edges={scene.edges}
              onMove={onMove}
            >
              {scene.magnifiedPicture}
            </TapeMeasure>
          )}
        </div>
      </figure>
      <div class="tape-buttons">
        <button type="button" aria-label={t("tape.shorter")} onClick={() => adjustLength(-1)}>−</button>
        <button type="button" aria-label={t("tape.longer")} onClick={() => adjustLength(1)}>+</button>
        {children}
      </div>
      <CollapsibleSection title={t("tape.help")}>
        <Button onPress={() => onMove(scene!.exactEnds, 1)}>{t("tape.lay")}</Button>
      </CollapsibleSection>
    </>
  );
}

/**
 * Build what is constant while the tape moves. It is memoised because Preact skips rendering an identical
 * element.
 */
function buildScene(
  drawing: Drawing,
  dimension: Dimension,
  isWholePiece: boolean,
  width: number,
  height: number,
) {
  const isFrontView = dimension === "height";
  const view = isFrontView ? drawing.front : drawing.top;
  const layout = new TapeLayout(view, dimension !== "width", width, height);
  const edges = layout.findExtremePoints(isWholePiece ? view : view.filter(({ measured }) => measured));
  if (isFrontView) edges[0] = [layout.findExtremePoints(view)[0][0], drawing.floor];

  const [min, max] = layout.travelRange;
  const interpolatePosition = (fraction: number) => min + fraction * (max - min);
  const [zero, far] = isFrontView
    ? [-drawing.floor, interpolatePosition(0.25)]
    : [interpolatePosition(0.35), interpolatePosition(0.65)];
  const initialEnds = moveTapeEnd(layout, [zero, far], 1, far);

  const viewProps = { layout, outlines: view, floor: isFrontView ? drawing.floor : undefined };
  const highlightClass = isWholePiece ? "" : "highlighted";
  return {
    layout,
    edges,
    initialEnds,
    exactEnds: edges.map((edge) => layout.projectOntoTape(edge)) as TapeEnds,
    picture: (
      <PieceView
        {...viewProps}
        strokeWidthPx={height > 360 ? 1.3 : 1}
        surfaceClass={`measured ${highlightClass}`}
      />
    ),
    magnifiedPicture: (
      <PieceView {...viewProps} strokeWidthPx={1.2 / MAGNIFIER.zoom} surfaceClass={highlightClass} />
    ),
  };
}

type PieceViewProps = {
  layout: TapeLayout;
  outlines: Outline[];
  floor?: number;
  strokeWidthPx: number;
  surfaceClass: string;
};

function PieceView({ layout, outlines, floor, strokeWidthPx, surfaceClass }: PieceViewProps) {
  const strokeWidth = strokeWidthPx / layout.scale;
  return (
    <g transform={layout.transform}>
      {floor !== undefined && <Floor layout={layout} y={floor} strokeWidth={strokeWidth} />}
      <PieceOutline outlines={outlines} strokeWidth={strokeWidth} surfaceClass={surfaceClass} />
    </g>
  );
}

/** Draws a hatched floor line at `y`, in the drawing's units. */
function Floor({ layout, y, strokeWidth }: { layout: TapeLayout; y: number; strokeWidth: number }) {
  const hatchLength = 7 / layout.scale;
  const [left, right] = [layout.bounds.left - 3 * hatchLength, layout.bounds.right + 3 * hatchLength];
  const hatching = `m${2 * hatchLength},${-hatchLength}l${-hatchLength},${hatchLength}`.repeat(
    (right - left) / hatchLength - 1,
  );
  return (
    <path
      class="floor"
      stroke-width={strokeWidth}
      d={`M${right},${y}H${left}m0,${hatchLength}m${-hatchLength},0${hatching}`}
    />
  );
}

function Thumbnail({ view }: { view: Outline[] }) {
  const { left, top, right, bottom } = computeBounds(view);
  const unitsPerPixel = Math.max((right - left) / 60, (bottom - top) / 46);
  const viewBox = [
    left - unitsPerPixel,
    top - unitsPerPixel,
    right - left + 2 * unitsPerPixel,
    bottom - top + 2 * unitsPerPixel,
  ];
  return (
    <svg viewBox={viewBox.join(" ")} aria-hidden="true">
      <PieceOutline outlines={view} strokeWidth={0.5 * unitsPerPixel} surfaceClass="" />
    </svg>
  );
}
