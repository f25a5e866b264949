// A diagram of the dimensions to measure: a chair and a table in cabinet projection, in centimetres.
import type { Point } from "../../graph/geometry.ts";
import { t } from "../../i18n/translate.ts";
import type { Dimension } from "./measurable-piece.tsx";

/** Coordinates: x points right, y up, and z away from the viewer. */
type Vector3 = [number, number, number];
type Props = { dimension?: Dimension; isOverallHeight: boolean };

const projectPoint = ([x, y, z]: Vector3): Point => [x + 0.6 * z, -y - 0.4 * z];
const buildPath = (...corners: Vector3[]) => `M${corners.map(projectPoint).join("L")}`;

export function MeasurementGuide({ dimension, isOverallHeight }: Props) {
  const surfaceClass = isOverallHeight && dimension === "height" ? "" : "highlighted";
  return (
    <svg
      class="measurement-guide"
      viewBox="0 -8 310 140"
      role="img"
      aria-label={t(`diagram.${isOverallHeight ? "overall" : "surface"}`)}
    >
      <g transform="translate(42,108)">
        <Chair surfaceClass={surfaceClass} />
        <DimensionArrows
          size={[46, 45, 42]}
          topPoint={isOverallHeight ? [0, 88, 39] : undefined}
          dimension={dimension}
        />
      </g>
      <g transform="translate(166,108)">
        <Table surfaceClass={surfaceClass} />
        <DimensionArrows size={[98, 74, 62]} dimension={dimension} />
      </g>
    </svg>
  );
}

function Chair({ surfaceClass }: { surfaceClass: string }) {
  return (
    <g class="piece-outline" data-theme="light">
      <path class="material-shade" d={buildPath([0, 0, 0], [48, 0, 0], [48, 0, 44], [0, 0, 44])} />
      {[1, 41.5].map((x) => <Block key={x} from={[x, 0, 38]} size={[3.5, 42, 3.5]} taper={0.6} />)}
      {[2, 42.5].map((x) => <Block key={x} from={[x, 15, 4]} size={[1.6, 2.2, 35]} />)}
      <Block from={[42, 36, 4]} size={[2, 6, 35]} />
      <Block from={[1, 0, 1]} size={[3.8, 42, 3.8]} taper={0.8} />
      <Block from={[4.8, 36, 1.5]} size={[36.4, 6, 2]} />
      <Block from={[41.2, 0, 1]} size={[3.8, 42, 3.8]} taper={0.8} />
      <Block from={[0, 42, 0]} size={[46, 3, 42]} topClass={surfaceClass} />
      <Block from={[1, 45, 39]} size={[3.5, 36, 3]} />
      <Block from={[4.5, 53, 39]} size={[37, 3, 2]} />
      {[10, 17.7, 25.4, 33].map((x) => <Block key={x} from={[x, 56, 39.5]} size={[2.6, 25, 1]} />)}
      <Block from={[41.5, 45, 39]} size={[3.5, 36, 3]} />
      <Block from={[0, 80, 39]} size={[46, 8, 3]} />
    </g>
  );
}

function Table({ surfaceClass }: { surfaceClass: string }) {
  return (
    <g class="piece-outline" data-theme="light">
      <path class="material-shade" d={buildPath([2, 0, 2], [98, 0, 2], [98, 0, 62], [2, 0, 62])} />
      {[4, 88].map((x) => <Block key={x} from={[x, 0, 53]} size={[6, 70, 5]} taper={1.5} />)}
      <Block from={[90, 58, 8]} size={[3, 12, 45]} />
      <Block from={[4, 0, 3]} size={[6, 70, 5]} taper={1.5} />
      <Block from={[10, 58, 3.5]} size={[78, 12, 2]} />
      <path class="material-oak" d={`${buildPath([30, 60, 3], [68, 60, 3], [68, 67, 3], [30, 67, 3])}Z`} />
      <circle class="material-umber" cx={51} cy={-64.7} r={1.3} />
      <Block from={[88, 0, 3]} size={[6, 70, 5]} taper={1.5} />
      <Block from={[0, 70.5, 0]} size={[98, 3.5, 62]} topClass={surfaceClass} />
    </g>
  );
}

type BlockProps = { from: Vector3; size: Vector3; taper?: number; topClass?: string };

/** Draws the three visible faces of a cuboid. `taper` narrows its base on each side. */
function Block({ from: [x, y, z], size, taper = 0, topClass = "" }: BlockProps) {
  const [right, top, back] = [x + size[0], y + size[1], z + size[2]];
  const bottomRight: Vector3 = [right - taper, y, z];
  return (
    <>
      <path
        class="material-oak"
        d={`${buildPath([x + taper, y, z], bottomRight, [right, top, z], [x, top, z])}Z`}
      />
      <path
        class="material-walnut"
        d={`${
          buildPath(bottomRight, [right - taper, y, back - taper], [right, top, back], [right, top, z])
        }Z`}
      />
      <path
        class={`material-cane ${topClass}`}
        d={`${buildPath([x, top, z], [right, top, z], [right, top, back], [x, top, back])}Z`}
      />
    </>
  );
}

type DimensionArrowsProps = { size: Vector3; topPoint?: Vector3; dimension?: Dimension };

function DimensionArrows(
  { size: [width, height, depth], topPoint = [0, height, 0], dimension }: DimensionArrowsProps,
) {
  // The height arrow is drawn at the depth of `topPoint`, since a chair's back is set behind its seat.
  const arrowZ = topPoint[2];
  const arrowX = (arrowZ ? -20 : -12) - 0.6 * arrowZ;
  const renderArrow = (
    name: Dimension,
    from: Vector3,
    to: Vector3,
    extensionPath: string,
    labelTransform: string,
  ) => (
    <g class={`dimension ${dimension === undefined ? "" : dimension === name ? "selected" : "unselected"}`}>
      <path class="extension-line" d={extensionPath} />
      <Arrow from={projectPoint(from)} to={projectPoint(to)} />
      <text transform={labelTransform} text-anchor="middle">
        {t(`diagram.${name}`)}
      </text>
    </g>
  );
  return (
    <>
      {renderArrow(
        "height",
        [arrowX, 0, arrowZ],
        [arrowX, topPoint[1], arrowZ],
        buildPath(topPoint, [arrowX - 3, topPoint[1], arrowZ]) +
          buildPath([0, 0, arrowZ], [arrowX - 3, 0, arrowZ]),
        `translate(${projectPoint([arrowX - 6, topPoint[1] / 2, arrowZ])}) rotate(-90)`,
      )}
      {renderArrow(
        "width",
        [0, -7, 0],
        [width, -7, 0],
        buildPath([0, height, 0], [0, -10, 0]) + buildPath([width, height, 0], [width, -10, 0]),
        `translate(${projectPoint([width / 2, -20, 0])})`,
      )}
      {renderArrow(
        "depth",
        [0, height + 6, 0],
        [0, height + 6, depth],
        buildPath([0, height, 0], [0, height + 9, 0]) + buildPath([0, height, depth], [0, height + 9, depth]),
        `translate(${projectPoint([-4, height + 11, depth / 2 - 2])}) rotate(-33.7)`,
      )}
    </>
  );
}

function Arrow({ from, to }: { from: Point; to: Point }) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy);
  return (
    <path
      class="arrow"
      transform={`translate(${from}) rotate(${Math.atan2(dy, dx) * 180 / Math.PI})`}
      d={`M1,0l5,-1.8v3.6zH${length - 1}l-5,-1.8v3.6l5,-1.8`}
    />
  );
}
