// Sums on boxes: moving, resizing, snapping, and writing one back in the units that it had.

const SMALLEST = 0.5;
/** @type {Record<string, number>} */
const UNITS = { mm: 1, cm: 10, in: 25.4, pt: 25.4 / 72 };

/** @type {(point: Point, degrees: number) => Point} */
export const turned = ([x, y], degrees) => {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
};

/** @type {(boxes: Box[]) => Box} */
export const around = (boxes) => {
  const [left, top] = [0, 1].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.max(...boxes.map((box) => box[axis] + box[axis + 2])));
  return [left, top, right - left, bottom - top];
};

/**
 * `grip` has, for each axis, -1 for the near side, 1 for the far one and 0 for neither. None moves the box.
 * @param {Box} box
 * @param {Point | null} grip
 * @param {Point} delta
 * @param {Box[]} others whose sides and middles it snaps to
 * @param {number} reach
 * @returns {{box: Box, lines: (number | null)[]}}
 */
export function dragged(box, grip, delta, others, reach) {
  /** @type {Box} */
  const result = [...box];
  const lines = [0, 1].map((axis) => {
    if (grip && !grip[axis]) return null;
    const shares = grip ? [(grip[axis] + 1) / 2] : [0, 0.5, 1];
    let [best, line, by] = [reach, /** @type {number | null} */ (null), Math.round(delta[axis] * 10) / 10];
    for (const other of others) {
      for (const share of shares) {
        // A middle snaps only to a middle, or a crowded card would leave no free place.
        for (const target of share === 0.5 ? [0.5] : grip ? [0, 0.5, 1] : [0, 1]) {
          const at = other[axis] + other[axis + 2] * target;
          const need = at - box[axis] - box[axis + 2] * share;
          if (Math.abs(need - delta[axis]) < best - 0.001) [best, line, by] = [Math.abs(need - delta[axis]), at, need];
        }
      }
    }
    if (grip) result[axis + 2] = Math.max(box[axis + 2] + by * grip[axis], Math.min(SMALLEST, box[axis + 2]));
    result[axis] += grip ? (grip[axis] < 0 ? box[axis + 2] - result[axis + 2] : 0) : by;
    return line;
  });
  return { box: result, lines };
}

/**
 * A turned box is resized along its own sides, and the side that is not held stays where it is.
 * @type {(box: Box, grip: Point, delta: Point, degrees: number) => Box}
 */
export const resizedTurned = (box, grip, delta, degrees) => {
  const [, , width, height] = dragged(box, grip, turned(delta, -degrees), [], 0).box;
  const [x, y] = turned([((width - box[2]) / 2) * grip[0], ((height - box[3]) / 2) * grip[1]], degrees);
  return [box[0] + box[2] / 2 + x - width / 2, box[1] + box[3] / 2 + y - height / 2, width, height];
};

/**
 * The value for `box`. A side that has not moved stays as it was typed. Null if one that has is an expression.
 * @type {(layer: Layer, box: Box) => Plain[] | null}
 */
export const writtenBox = ({ values, within, box: old, kind }, box) => {
  if (!within || !old || (typeof values.box === "string" && values.box.includes("{"))) return null;
  // A group with no box is as large as what holds it, on a card of any size.
  const given = Array.isArray(values.box) ? values.box : kind === "group" && !values.box && !values.stack ? ["0", "0", "100%", "100%"] : [];
  const sides = box.map((length, at) => {
    if (given[at] !== undefined && Math.abs(length - old[at]) < 0.004) return given[at];
    const [typed, amount] = [String(given[at] ?? ""), at < 2 ? length - within[at] : length];
    if (typed.includes("{")) return null;
    const unit = /(%|mm|cm|in|pt)$/.exec(typed.trim())?.[1];
    if (!unit) return Number(amount.toFixed(2));
    return `${Number((amount / (UNITS[unit] ?? within[2 + (at % 2)] / 100)).toFixed(unit === "in" ? 3 : 2))}${unit}`;
  });
  return sides.includes(null) ? null : /** @type {Plain[]} */ (sides);
};
