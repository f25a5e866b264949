// A tape measure whose two ends are moved by dragging, tapping or the keyboard.
import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { clamp, type Point } from "../../graph/geometry.ts";
import { formatDecimal } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import type { LengthUnit } from "../../protocol.gen.ts";
import { TAPE_LANE_PX, type TapeEnds, TapeLayout } from "./tape-layout.ts";

// Each series holds [minor, medium, major] graduation intervals. The first series that fits the scale is
// used.
const UNITS = {
  cm: { metres: 0.01, step: 0.5, series: [[0.5, 1, 5], [1, 5, 10], [1, 5, 20], [2, 10, 20], [5, 10, 50]] },
  in: { metres: 0.0254, step: 0.25, series: [[0.25, 1, 2], [0.5, 1, 4], [1, 2, 4], [1, 3, 12], [2, 6, 12]] },
};
const TAPE_WIDTH_PX = 28;
export const MAGNIFIER = { radius: 42, zoom: 3 };
/** The minimum distance between the ends, so that one handle never covers the other. */
const MIN_END_DISTANCE_PX = 25;
const LARGE_STEP_COUNT = 10;
const STEP_COUNT_BY_KEY: Record<string, number> = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
  PageUp: LARGE_STEP_COUNT,
  PageDown: -LARGE_STEP_COUNT,
  End: Infinity,
  Home: -Infinity,
};

/** Return the distance between the ends in `unit`, rounded to the nearest step. */
export function computeReading([zero, far]: TapeEnds, unitsPerMetre: number, unit: LengthUnit): string {
  const { metres, step } = UNITS[unit];
  return `${Math.round((far - zero) / (unitsPerMetre * metres * step)) * step}`;
}

/** Return `ends` with the end at index `end` moved to `position`, clamped to its allowed range. */
export function moveTapeEnd(
  { scale, travelRange }: TapeLayout,
  ends: TapeEnds,
  end: number,
  position: number,
): TapeEnds {
  return end
    ? [ends[0], clamp(position, ends[0] + MIN_END_DISTANCE_PX / scale, travelRange[1])]
    : [clamp(position, travelRange[0], ends[1] - MIN_END_DISTANCE_PX / scale), ends[1]];
}

export function getStepLength(unitsPerMetre: number, unit: LengthUnit): number {
  return unitsPerMetre * UNITS[unit].metres * UNITS[unit].step;
}

export function formatLength(reading: string, unit: LengthUnit): string {
  return t(`tape.${unit}`, { length: formatDecimal(reading) });
}

type Props = {
  layout: TapeLayout;
  unitsPerMetre: number;
  unit: LengthUnit;
  ends: TapeEnds;
  /** The correct points for the two ends. They position the magnifier, and are described to screen readers. */
  edges: [Point, Point];
  onMove: (ends: TapeEnds, end: number) => void;
  /** The drawing shown in the magnifier. */
  children: ComponentChildren;
};

export function TapeMeasure({ layout, unitsPerMetre, unit, ends, edges, onMove, children }: Props) {
  const { isVertical, laneStartPx, scale, travelRange } = layout;
  const [activeEnd, setActiveEnd] = useState<number>();
  const offsetByPointerId = useRef(new Map<number, number>()).current;
  // Several events, possibly from two pointers, can arrive between renders.
  const latestEnds = useRef(ends);
  latestEnds.current = ends;
  const unitLength = unitsPerMetre * UNITS[unit].metres;
  const step = getStepLength(unitsPerMetre, unit);
  const graduations = useMemo(() => <Graduations layout={layout} unitLength={unitLength} unit={unit} />, [
    layout,
    unitLength,
    unit,
  ]);

  function moveEnd(end: number, position: number) {
    onMove(latestEnds.current = moveTapeEnd(layout, latestEnds.current, end, position), end);
  }

  /** Move one end to the tapped position: the end whose target edge is nearer to the tap. */
  function handleTap(event: MouseEvent) {
    const { x, y } = (event.currentTarget as Element).getBoundingClientRect();
    const position = layout.getPositionAtPixel([event.clientX - x, event.clientY - y]);
    const [zeroEdgeDistance, farEdgeDistance] = edges.map((edge) =>
      Math.abs(position - layout.projectOntoTape(edge))
    );
    moveEnd(+(farEdgeDistance < zeroEdgeDistance), position);
  }

  function renderHandle(end: number) {
    const getPointerPosition = (event: PointerEvent) =>
      layout.projectOntoTape([event.pageX, event.pageY]) / scale;
    const handlePointerEnd = (event: PointerEvent) =>
      offsetByPointerId.delete(event.pointerId) && setActiveEnd(undefined);
    const computeSliderValue = (position: number) =>
      +computeReading([travelRange[0], position], unitsPerMetre, unit);
    const overshootSteps = (end ? 1 : -1) * (ends[end] - layout.projectOntoTape(edges[end])) / step;
    const [left, top] = layout.getTapePixel(ends[end], laneStartPx + TAPE_LANE_PX - 22);
    return (
      <div
        class="tape-handle"
        role="slider"
        tabIndex={0}
        style={{ left: `${left}px`, top: `${top}px` }}
        aria-label={t(`tape.${end ? "far" : "zero"}`)}
        aria-orientation={isVertical ? "vertical" : "horizontal"}
        aria-valuemin={computeSliderValue(moveTapeEnd(layout, ends, end, -Infinity)[end])}
        aria-valuemax={computeSliderValue(moveTapeEnd(layout, ends, end, Infinity)[end])}
        aria-valuenow={computeSliderValue(ends[end])}
        aria-valuetext={t(
          `tape.${overshootSteps > 0.6 ? "outside" : overshootSteps < -0.6 ? "inside" : "level"}`,
          {
            length: formatLength(computeReading(ends, unitsPerMetre, unit), unit),
          },
        )}
        data-pressed={activeEnd === end}
        // Otherwise Chrome treats a quick drag as a fling, and suppresses the next tap.
        onTouchMove={(event) => event.preventDefault()}
        onPointerDown={(event) => {
          if (event.button) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          // Store the offset between the end and the pointer, so that the end does not jump when dragging
          // starts.
          offsetByPointerId.set(event.pointerId, latestEnds.current[end] - getPointerPosition(event));
          setActiveEnd(end);
        }}
        onPointerMove={(event) => {
          const offset = offsetByPointerId.get(event.pointerId);
          if (offset !== undefined) moveEnd(end, offset + getPointerPosition(event));
        }}
        onPointerUp={handlePointerEnd}
        onPointerCancel={handlePointerEnd}
        onKeyDown={(event) => {
          if (!(event.key in STEP_COUNT_BY_KEY) || event.altKey || event.ctrlKey || event.metaKey) return;
          event.preventDefault();
          setActiveEnd(end);
          moveEnd(
            end,
            latestEnds.current[end] +
              step * STEP_COUNT_BY_KEY[event.key] * (event.shiftKey ? LARGE_STEP_COUNT : 1),
          );
        }}
        onBlur={() => activeEnd === end && setActiveEnd(undefined)}
      >
        <span style={{ [isVertical ? "width" : "height"]: `${laneStartPx + TAPE_LANE_PX - 44}px` }} />
      </div>
    );
  }

  const lengthPx = (ends[1] - ends[0]) * scale;
  return (
    <div class={`tape ${isVertical ? "vertical" : "horizontal"}`}>
      <svg width={layout.width} height={layout.height} aria-hidden="true" onClick={handleTap}>
        <g
          transform={`translate(${layout.getTapePixel(ends[0], laneStartPx)}) rotate(${
            isVertical ? -90 : 0
          })`}
        >
          <rect class="tape-strip" width={layout.width + layout.height} height={TAPE_WIDTH_PX} />
          <rect class="tape-strip measured-span" width={lengthPx} height={TAPE_WIDTH_PX} />
          {graduations}
        </g>
        {ends.map((position, end) => (
          <path
            key={end}
            class="guide"
            d={`M${layout.getTapePixel(position, 0)}L${
              layout.getTapePixel(position, laneStartPx + TAPE_WIDTH_PX)
            }`}
          />
        ))}
      </svg>
      {renderHandle(0)}
      {renderHandle(1)}
      {activeEnd !== undefined && (
        <Magnifier layout={layout} position={ends[activeEnd]} edge={edges[activeEnd]}>{children}</Magnifier>
      )}
    </div>
  );
}

/** Draws the graduations along x from the tape's zero. `unitLength` is one `unit` in the drawing's units. */
function Graduations(
  { layout, unitLength, unit }: { layout: TapeLayout; unitLength: number; unit: LengthUnit },
) {
  const pixelsPerUnit = unitLength * layout.scale;
  const { series } = UNITS[unit];
  const [minorInterval, mediumInterval, majorInterval] =
    series.find(([minor, , major]) => minor * pixelsPerUnit >= 2.8 && major * pixelsPerUnit >= 26) ??
      series[series.length - 1];
  const markCount = Math.ceil(
    (layout.isVertical ? layout.height : layout.width) / pixelsPerUnit / minorInterval,
  );
  const marks = Array.from({ length: markCount }, (_, index) => index * minorInterval);
  const getMarkLength = (mark: number) =>
    mark % majorInterval === 0 ? 12 : mark % mediumInterval === 0 ? 8.5 : 5;
  return (
    <g class="graduations">
      <path
        d={marks.map((mark) => `M${(mark * pixelsPerUnit).toFixed(2)},0v${getMarkLength(mark)}`).join("")}
      />
      {marks.filter((mark) => mark && mark % majorInterval === 0).map((mark) => (
        <text key={mark} x={mark * pixelsPerUnit} y={TAPE_WIDTH_PX - 5}>{mark}</text>
      ))}
    </g>
  );
}

type MagnifierProps = { layout: TapeLayout; position: number; edge: Point; children: ComponentChildren };

/** Renders a magnified view on the guide line at `edge`, where the dragging finger does not cover it. */
function Magnifier({ layout, position, edge, children }: MagnifierProps) {
  const { radius, zoom } = MAGNIFIER;
  const acrossPx = layout.toScreen(edge)[layout.isVertical ? 0 : 1];
  const [x, y] = layout.getTapePixel(position, acrossPx);
  // The magnifier is clamped to the drawing area, since overflow would widen the page on a phone.
  const left = Math.max(
    radius,
    Math.min((layout.isVertical ? layout.laneStartPx : layout.width) - radius, x),
  );
  const top = layout.isVertical ? y : Math.max(radius, Math.min(layout.laneStartPx - radius, y));
  const guideX = layout.isVertical ? radius : radius + x - left;
  return (
    <div class="magnifier" style={{ left: `${left}px`, top: `${top}px` }} aria-hidden="true">
      <svg width={2 * radius} height={2 * radius}>
        <g transform={`translate(${guideX},${radius}) scale(${zoom}) translate(${-x},${-y})`}>{children}</g>
        <path
          class="guide"
          d={layout.isVertical ? `M0,${radius}h${2 * radius}` : `M${guideX},0v${2 * radius}`}
        />
      </svg>
    </div>
  );
}
