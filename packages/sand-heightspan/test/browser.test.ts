import { createSand } from '@engine/sand-heightspan';
import { hasChromium, openPage, type TestPage } from '@engine/test-kit/browser';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { RECORDED_HASH } from './scenes';
import { at } from './shapes';

const [WIDTH, HEIGHT] = [240, 160];

describe.runIf(hasChromium())('in Chromium', () => {
  let page: TestPage;
  beforeAll(async () => {
    page = await openPage(new URL('./page.ts', import.meta.url), {
      webgpu: true,
      viewport: { width: WIDTH, height: HEIGHT },
    });
  });
  afterAll(() => page?.close());

  const draw = async (options: object, eye: number[], target: number[]) =>
    toPixels(await page.call<string>('draw', options, eye, target));
  function toPixels(base64: string) {
    const bytes = Buffer.from(base64, 'base64');
    return Array.from({ length: WIDTH * HEIGHT }, (_, i) => ({
      r: bytes[4 * i],
      g: bytes[4 * i + 1],
      b: bytes[4 * i + 2],
    }));
  }
  const isBackground = ({ r, g }: { r: number; g: number }) => r === 255 && g === 0;

  test("both kernels end the recorded scene on Node's hash", async () => {
    expect([await page.call('hashScene', 'wasm'), await page.call('hashScene', 'js')]).toEqual([
      RECORDED_HASH,
      RECORDED_HASH,
    ]);
  });

  test('a worker runs on a page with no special headers', async () => {
    const sand = createSand({ columns: 48 });
    sand.pour(at(0.2, 0.3, 0.2), 0.0005);
    sand.settle();
    expect(await page.call('pourInWorker')).toEqual({ hash: sand.hash(), isolated: false });
  });

  test.each(['WebGL', 'WebGPU'])('%s draws grainy sand with no crack, and a cut shows the spans', async (renderer) => {
    await page.call('start', renderer === 'WebGPU');
    await page.call('play', 'drySand', 170);
    // From here the field fills the picture, so any background is a hole.
    const above = [
      [1, 1.25, 0.75],
      [1, 0.1, 0.66],
    ];
    for (const mode of ['smooth', 'subdivided', 'blocks']) {
      const pixels = await draw({ mode }, above[0], above[1]);
      expect(pixels.filter(isBackground).length, mode).toBe(0);
      expect(pixels.filter(({ r, g, b }) => r > g && g > b).length / pixels.length, mode).toBeGreaterThan(0.85);
      if (mode === 'smooth') expect(new Set(pixels.slice(-WIDTH).map(({ r }) => r)).size).toBeGreaterThan(12);
    }
    const dots = (await draw({ mode: 'points' }, above[0], above[1])).filter(isBackground).length / (WIDTH * HEIGHT);
    expect(dots).toBeGreaterThan(0.4);
    expect(dots).toBeLessThan(0.8);

    // Looking level at the cut through the bridge, the middle column of pixels passes sand, rock, air and sand.
    const cut = await draw({ cutAway: { axis: 'z', at: 0.18 } }, [0.66, 0.24, 0.8], [0.66, 0.24, 0.18]);
    const kinds = cut
      .filter((_, i) => i % WIDTH === WIDTH / 2)
      .map((pixel) => (isBackground(pixel) ? 'air' : pixel.r > 1.2 * pixel.b ? 'sand' : 'rock'));
    expect(kinds.filter((kind, i) => kind !== kinds[i - 1]).slice(0, 5)).toEqual([
      'air',
      'sand',
      'rock',
      'air',
      'sand',
    ]);
    expect(page.errors).toEqual([]);
  });

  test("snow is about as bright as a white PBR floor under a torch, and takes our shadows and Babylon's", async () => {
    const greens = async (shadows: string) => {
      await page.call('snowBesideFloor', shadows);
      const pixels = await draw({}, [0, 1.5, 0.01], [0, 0, 0]);
      // The beam's shadow runs along the middle row.
      return [80, 20].flatMap((row) => [100, 140].map((column) => pixels[row * WIDTH + column].g));
    };
    const [snow, floor] = await greens('none');
    expect(floor).toBeGreaterThan(80);
    expect(Math.abs(snow / floor - 1)).toBeLessThan(0.12);
    for (const shadows of ['ours', 'map']) {
      const [shaded, , lit] = await greens(shadows);
      expect([shadows, shaded < 20, lit > 60]).toEqual([shadows, true, true]);
    }
    expect(page.errors).toEqual([]);
  });

  test('with large-world rendering, the grain stays on the sand as the camera moves', async () => {
    await page.call('largeWorld');
    // The second picture is taken 4 cm, or 20 pixels, further along.
    const [first, second] = [
      await draw({}, [50001, 2, 50001.5], [50001, 0.1, 50001]),
      await draw({}, [50001.04, 2, 50001.5], [50001.04, 0.1, 50001]),
    ];
    const difference = (shift: number) =>
      first.reduce((sum, { r }, i) => sum + (i % WIDTH >= 20 ? Math.abs(r - second[i - shift].r) : 0), 0);
    expect(difference(20)).toBeLessThan(difference(0) / 3);
  });

  test('three.js draws snow with no hole, and shows the mud under it in the frame that it is dug', async () => {
    const drawn = await page.call<{ pixels: string; left: number }>('drawInThree');
    const pixels = toPixels(drawn.pixels);
    const [middle, beside] = [pixels[80 * WIDTH + 120], pixels[20 * WIDTH + 40]];
    expect(pixels.filter(isBackground).length).toBe(0);
    expect([middle.r > 1.3 * middle.b, beside.b > 150 && beside.b >= beside.r, drawn.left]).toEqual([true, true, 0]);
    expect(page.errors).toEqual([]);
  });
});
