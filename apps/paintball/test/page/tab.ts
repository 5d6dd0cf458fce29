import { fileURLToPath } from 'node:url';
import { launchChromium, newPage, type Browser, type Page } from '@engine/test-kit/browser';
import type { Vec3Like } from '@engine/math';
import type { App } from '../../src/client/app';
import type { Settings } from '../../src/client/settings';

/** The built page. */
export const DIST = fileURLToPath(new URL('../../dist/', import.meta.url));

/** Leaves the software GPU to WebGL alone. It is many times slower at the HUD than plain software drawing is. */
export function launchBrowser(): Promise<Browser> {
  const args = ['--disable-gpu-compositing', '--disable-gpu-rasterization', '--disable-accelerated-2d-canvas'];
  return launchChromium({ args: process.env.GPU ? [] : args });
}

export interface TabOptions {
  /** Stored before the first visit. */
  settings?: Partial<Settings>;
  width?: number;
  height?: number;
  hasTouch?: boolean;
}

/** A rendered frame, as RGBA rows from the top. */
export interface Picture {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** The real page in a tab, stepped by hand. Software rendering is slow, so only the frames asked for are drawn. */
export class Tab {
  private constructor(
    readonly page: Page,
    readonly errors: string[],
  ) {}

  static async open(browser: Browser, url: string, options: TabOptions = {}): Promise<Tab> {
    const { settings = {}, width = 640, height = 360, hasTouch = false } = options;
    const { page, errors } = await newPage(browser, { viewport: { width, height }, hasTouch });
    const stored = JSON.stringify({ version: 1, settings: { quality: 'low', smoothing: 0, ...settings } });
    await page.addInitScript(
      `if (location.protocol === 'http:') localStorage['paintball.settings'] ??= ${JSON.stringify(stored)}`,
    );
    // tsx names the functions that it compiles through this helper, and `run` carries them into the page.
    await page.addInitScript('window.__name = (value) => value');
    const tab = new Tab(page, errors);
    await tab.visit(url);
    return tab;
  }

  async visit(url: string): Promise<void> {
    const address = new URL(url);
    address.searchParams.set('manual', '');
    await this.page.goto(address.href);
    await this.page.waitForFunction(() => window.paintball || /could not start/.test(document.body.innerText), null, {
      polling: 50,
    });
    if (!(await this.page.evaluate(() => Boolean(window.paintball)))) throw new Error(this.errors.join('\n'));
    await this.settle();
  }

  /** Calls a function in the page, with the running game. */
  run<Result, Argument = undefined>(
    work: (app: App, argument: Argument) => Result,
    argument?: Argument,
  ): Promise<Awaited<Result>> {
    return this.page.evaluate(`(${work})(window.paintball, ${JSON.stringify(argument)})`);
  }

  /** Waits until nothing is loading. */
  settle(): Promise<void> {
    return this.run(async (app) => {
      for (let last; last !== app.launched;) await (last = app.launched);
    });
  }

  async click(selector: string): Promise<void> {
    await this.page.click(selector);
    await this.settle();
    await this.step();
  }

  /** Does all that frames of a sixtieth of a second do, but for rendering. */
  step(frames = 1): Promise<void> {
    return this.run((app, count) => {
      const { scene, input } = app.game;
      for (let frame = 0; frame < count; frame++) {
        app.game.engine.getDeltaTime = () => 1000 / 60;
        input.poll();
        input.pollLook(1 / 60);
        app.update(1 / 60);
        scene.onBeforeRenderObservable.notifyObservers(scene);
      }
    }, frames);
  }

  /** Holds a key for some frames. */
  async press(key: string, frames = 1): Promise<void> {
    await this.page.keyboard.down(key);
    await this.step(frames);
    await this.page.keyboard.up(key);
    await this.step();
  }

  async pressMouse(button: 'left' | 'right', frames = 1): Promise<void> {
    await this.page.mouse.down({ button });
    await this.step(frames);
    await this.page.mouse.up({ button });
    await this.step();
  }

  /** Stands the player somewhere, and turns the camera. */
  async pose(position: Vec3Like, yaw: number, pitch: number): Promise<void> {
    await this.run(
      ({ session, matchView: { cameraRig } }, pose) => {
        session?.place?.(pose.position, pose.yaw);
        if (session) cameraRig.cut(session);
        Object.assign(cameraRig.view, { yaw: pose.yaw, pitch: pose.pitch }).update(Infinity);
      },
      { position, yaw, pitch },
    );
    await this.step(12);
  }

  async draw(): Promise<Picture> {
    const { width, height, base64 } = await this.run(async ({ game }) => {
      await game.ready();
      game.draw(0);
      const { width, height } = game.canvas;
      const copy = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
      copy.drawImage(game.canvas, 0, 0);
      const bytes = Array.from(copy.getImageData(0, 0, width, height).data, (byte) => String.fromCharCode(byte));
      return { width, height, base64: btoa(bytes.join('')) };
    });
    return { width, height, pixels: Buffer.from(base64, 'base64') };
  }

  /** Drops a file on the page, and waits for what comes of it. */
  async drop(name: string, content: string | Uint8Array, sideFiles: Record<string, string> = {}): Promise<void> {
    await this.run(
      async (app, file) => {
        const before = [app.launched, document.querySelector('#notices p:last-child')];
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(file.base64), (c) => c.charCodeAt(0))], file.name));
        for (const [name, text] of Object.entries(file.sideFiles)) dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
        const isNew = (): boolean => ![null, before[1]].includes(document.querySelector('#notices p:last-child'));
        while (app.launched === before[0] && !isNew()) await new Promise((resolve) => setTimeout(resolve, 10));
      },
      { name, sideFiles, base64: Buffer.from(content).toString('base64') },
    );
    await this.settle();
    await this.step();
  }
}
