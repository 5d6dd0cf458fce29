import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

/** The names of the Babylon modules that importing `part` puts in a bundle, and the bundle's text. */
async function bundle(part: string) {
  const { metafile, outputFiles } = await build({
    stdin: {
      contents: `export { ${part} } from '@engine/render-babylon';`,
      resolveDir: fileURLToPath(new URL('.', import.meta.url)),
    },
    bundle: true,
    format: 'esm',
    minify: true,
    metafile: true,
    write: false,
  });
  const kept = Object.entries(Object.values(metafile.outputs)[0].inputs).filter(([, input]) => input.bytesInOutput > 0);
  return {
    babylon: kept.flatMap(([path]) => /@babylonjs\/core\/.*\/([^/.]+)[^/]*$/.exec(path)?.[1] ?? []),
    text: outputFiles[0].text,
  };
}

test('the parts that need no Babylon bundle none', async () => {
  const { babylon, text } = await bundle('createInput, createTouchControls, navigateMenus, onFileDrop');
  expect(babylon).toEqual([]);
  expect(text).toContain('touch-stick');
});

test('the camera brings neither an engine nor the other parts', async () => {
  const { babylon, text } = await bundle('createThirdPersonCamera');
  expect(babylon).toContain('targetCamera');
  for (const other of ['webgpuEngine', 'standardMaterial', 'mirrorTexture']) expect(babylon).not.toContain(other);
  for (const other of ['touch-stick', 'PadLeftStick', 'cloudMap', 'NO_WEBGL']) expect(text).not.toContain(other);
});
