/** A copy of an array, with as much room again after it. */
export function doubled<Numbers extends Float64Array | Int32Array>(
  array: Numbers,
  Kind: new (length: number) => Numbers,
): Numbers {
  const larger = new Kind(array.length * 2);
  larger.set(array);
  return larger;
}
