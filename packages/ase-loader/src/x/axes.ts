/** Takes Direct3D's left-handed space to a right-handed one, and back. */
export const FLIP_Z = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1];

/** The matrix whose 16 numbers start at `at`, made right-handed and with its translation scaled. */
export function readMatrix(numbers: Float64Array, at: number, scale: number): number[] {
  return Array.from({ length: 16 }, (_, i) => {
    const [row, column] = [i % 4, i >> 2];
    if (row === 3) return Number(column === 3);
    // Adding zero turns -0 into 0.
    return numbers[at + i] * ((row === 2) === (column === 2) ? 1 : -1) * (column === 3 ? scale : 1) + 0;
  });
}
