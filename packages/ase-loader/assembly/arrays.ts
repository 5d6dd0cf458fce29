// Elements of arrays that are known by their address.

export function intAt(array: usize, index: i32): i32 {
  return load<i32>(array + (index << 2));
}

export function setInt(array: usize, index: i32, value: i32): void {
  store<i32>(array + (index << 2), value);
}

/** Widened, as JavaScript would read it, so that sums come out the same. */
export function floatAt(array: usize, index: i32): f64 {
  return <f64>load<f32>(array + (index << 2));
}

export function setFloat(array: usize, index: i32, value: f64): void {
  store<f32>(array + (index << 2), <f32>value);
}

export function doubleAt(array: usize, index: i32): f64 {
  return load<f64>(array + (index << 3));
}

export function setDouble(array: usize, index: i32, value: f64): void {
  store<f64>(array + (index << 3), value);
}
