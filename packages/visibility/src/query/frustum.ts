// Math's frustumTouchesBox takes all the planes at once. The lists of boxes and chunks owe their speed to taking one.
// These tests reject on a true comparison, so a NaN, or an infinity times zero, keeps the box.

export const NO_PLANES = new Float64Array(0);

/** Whether the box that starts at index `at` is wholly behind the plane that starts at index `plane`. */
export function isBehind(planes: Float64Array, plane: number, boxes: Float64Array, at: number): boolean {
  const x = planes[plane];
  const y = planes[plane + 1];
  const z = planes[plane + 2];
  const farthest =
    x * boxes[x > 0 ? at + 3 : at] + y * boxes[y > 0 ? at + 4 : at + 1] + z * boxes[z > 0 ? at + 5 : at + 2];
  return farthest < planes[plane + 3];
}

/** Whether some of that box is behind that plane. */
export function reachesBehind(planes: Float64Array, plane: number, boxes: Float64Array, at: number): boolean {
  const x = planes[plane];
  const y = planes[plane + 1];
  const z = planes[plane + 2];
  const nearest =
    x * boxes[x > 0 ? at : at + 3] + y * boxes[y > 0 ? at + 1 : at + 4] + z * boxes[z > 0 ? at + 2 : at + 5];
  return nearest < planes[plane + 3];
}

/** False where that box is wholly behind one of the planes. */
export function touchesFrustum(planes: Float64Array, boxes: Float64Array, at: number): boolean {
  for (let plane = 0; plane < planes.length; plane += 4) if (isBehind(planes, plane, boxes, at)) return false;
  return true;
}
