/** Square images of one size, as RGBA rows from the top. It is plain data, so a worker can make it. */
export interface ImageStack {
  pixels: Uint8Array<ArrayBuffer>;
  side: number;
  count: number;
}

/** Decodes images and stretches each to a square. What is transparent, or cannot be decoded, is grey. */
export async function stackImages(
  images: readonly Blob[],
  side: number,
  onUnreadable: (index: number) => void,
): Promise<ImageStack> {
  const context = new OffscreenCanvas(side, side).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  context.fillStyle = '#999';
  const pixels = new Uint8Array(4 * side * side * images.length);
  const resize = { resizeWidth: side, resizeHeight: side, resizeQuality: 'high' } as const;
  // One at a time, since each may be far larger before it is shrunk.
  for (const [index, image] of images.entries()) {
    const bitmap = await createImageBitmap(image, resize).catch(() => void onUnreadable(index));
    context.fillRect(0, 0, side, side);
    if (bitmap) {
      context.drawImage(bitmap, 0, 0);
      bitmap.close();
    }
    pixels.set(context.getImageData(0, 0, side, side).data, 4 * side * side * index);
  }
  return { pixels, side, count: images.length };
}
