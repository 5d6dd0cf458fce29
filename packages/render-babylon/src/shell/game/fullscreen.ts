export async function toggleFullscreen(canvas: HTMLCanvasElement, element?: Element): Promise<boolean> {
  try {
    if (document.fullscreenElement) await document.exitFullscreen();
    else await (element ?? frameOf(canvas)).requestFullscreen();
  } catch {
    // Refused without a gesture, and missing on iPhones. The result says so.
  }
  return Boolean(document.fullscreenElement);
}

function frameOf(canvas: HTMLCanvasElement): Element {
  const parent = canvas.parentElement;
  if (!parent) return canvas;
  const frame = parent === document.body ? document.documentElement : parent;
  const covers = canvas.clientWidth >= 0.9 * frame.clientWidth && canvas.clientHeight >= 0.9 * frame.clientHeight;
  return covers ? frame : canvas;
}
