import { readFileSync } from 'node:fs';
import { hasChromium } from '@engine/test-kit/browser';
import { beforeEach, describe, expect, test } from 'vitest';
import { near, useShellPage } from './open-shell';

describe.runIf(hasChromium())('input', () => {
  const shell = useShellPage({ hasTouch: true, viewport: { width: 480, height: 270 } });
  const actions = { fire: ['MouseLeft', 'PadRT'], next: ['WheelDown'] };
  beforeEach(() => shell.page.evaluate((actions) => api.start({ actions }), actions));

  /** Runs a step, and says which of `down`, `pressed` and `released` hold for each name. */
  const step = (...names: string[]) =>
    shell.page.evaluate((names) => {
      api.game.step();
      const states = (name: string) =>
        (['down', 'pressed', 'released'] as const).filter((s) => api.game.input[s](name));
      return names.map((name) => states(name).join(' ')).join(', ');
    }, names);

  test('a held key is pressed once and released once, and a tap between steps is not lost', async () => {
    const { keyboard } = shell.page;
    await keyboard.down('w');
    expect(await step('forward', 'KeyW', 'back')).toBe('down pressed, down pressed, ');
    await keyboard.down('w');
    expect(await step('forward')).toBe('down');
    await keyboard.up('w');
    await keyboard.press('Space');
    expect(await step('forward', 'jump')).toBe('released, down pressed');
    expect(await step('forward', 'jump')).toBe(', released');
  });

  test.each(['blur', 'visibilitychange', 'Meta'])('no key sticks after %s', async (cause) => {
    await shell.page.keyboard.down('d');
    expect(await step('right')).toBe('down pressed');
    if (cause === 'Meta') await shell.page.keyboard.press('Meta');
    else await shell.page.evaluate((type) => document.dispatchEvent(new Event(type, { bubbles: true })), cause);
    expect(await step('right')).toBe('released');
    await shell.page.keyboard.up('d');
  });

  test('typing goes to a text field, and a disabled input hears nothing, then or later', async () => {
    await shell.page.evaluate(() => document.body.appendChild(document.createElement('input')).focus());
    await shell.page.keyboard.type('w a');
    expect(await step('forward', 'jump')).toBe(', ');
    expect(await shell.page.inputValue('input')).toBe('w a');
    await shell.page.evaluate(() => (document.querySelector('input')?.remove(), (api.game.input.enabled = false)));
    await shell.page.keyboard.press('w');
    expect(await step('forward')).toBe('');
    await shell.page.keyboard.press('w');
    await shell.page.evaluate(() => (api.game.input.enabled = true));
    expect(await step('forward')).toBe('');
  });

  test('three mouse buttons work together, and the wheel counts notches', async () => {
    const { mouse } = shell.page;
    await mouse.move(100, 50);
    for (const button of ['left', 'right', 'middle'] as const) await mouse.down({ button });
    expect(await step('fire', 'MouseRight', 'MouseMiddle')).toBe('down pressed, down pressed, down pressed');
    await mouse.up({ button: 'left' });
    expect(await step('fire', 'MouseRight')).toBe('released, down');
    for (const button of ['right', 'middle'] as const) await mouse.up({ button });
    await shell.page.evaluate(() => void (api.kept.wheel = new Promise((done) => addEventListener('wheel', done))));
    await mouse.wheel(0, 200);
    await shell.page.evaluate(() => api.kept.wheel);
    expect(await step('next', 'WheelUp', 'MouseMiddle')).toBe('down pressed, , released');
    expect(await shell.page.evaluate(() => ({ wheel: api.game.input.wheel, ...api.game.input.pointer }))).toEqual({
      wheel: 2,
      x: 100,
      y: 50,
      inside: true,
    });
  });

  test('smoothing spreads a drag over frames without changing its length, and the camera turns by it', async () => {
    const { mouse } = shell.page;
    await mouse.move(100, 100);
    await mouse.down();
    await mouse.move(180, 60);
    await mouse.up();
    const seen = await shell.page.evaluate(() => {
      api.view.input = api.game.input;
      api.game.input.smoothing = 0.02;
      api.game.draw(0.02);
      const first = api.game.input.look.x;
      for (let i = 0; i < 12; i++) api.game.draw(0.02);
      return { first, yaw: api.view.yaw, pitch: api.view.pitch };
    });
    expect(seen).toEqual({ first: near(80 * (1 - 1 / Math.E), 1e-6), yaw: near(-0.2, 1e-6), pitch: near(0.1, 1e-6) });
  });

  test('the click that locks the pointer fires nothing, and the next one does', async () => {
    await shell.page.evaluate(() => (api.game.input.pointerLock = true));
    await shell.page.mouse.click(50, 50);
    await shell.page.waitForFunction(() => api.game.input.locked);
    expect(await step('fire')).toBe('');
    await shell.page.mouse.click(50, 50);
    expect(await step('fire')).toBe('down pressed');
  });

  test('a gamepad has a round dead zone and analogue triggers, and lets go when it is unplugged', async () => {
    const seen = await shell.page.evaluate(() => {
      const { input } = api.game;
      const pad = {
        mapping: 'standard',
        axes: [0.1, -0.1, 0, 0],
        buttons: Array.from({ length: 17 }, () => ({ value: 0 })),
      };
      let pads = [null, pad];
      navigator.getGamepads = () => pads as never;
      dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad: { ...pad, id: 'pad', index: 1 } }));
      const read = () => {
        api.game.step();
        return [input.axis('left', 'right'), input.axis('back', 'forward'), input.value('fire'), input.device];
      };
      const resting = read();
      pad.axes = [-0.6 * 0.575, -0.8 * 0.575, 0, 0];
      pad.buttons[7].value = 0.75;
      const moving = read();
      pads = [];
      return [resting, moving, read()];
    });
    expect(seen).toEqual([
      [0, 0, 0, 'touch'],
      [near(-0.3, 1e-9), near(0.4, 1e-9), 0.75, 'gamepad'],
      [0, 0, 0, 'gamepad'],
    ]);
  });

  test('three fingers walk, fire and look at once, and two on the canvas pinch', async () => {
    await shell.page.evaluate(() => {
      api.game.input.smoothing = 0;
      api.shell.createTouchControls(api.game.input, { buttons: [{ action: 'fire', look: false }], show: 'always' });
    });
    const session = await shell.page.context().newCDPSession(shell.page);
    const touch = async (type: 'touchStart' | 'touchMove' | 'touchEnd', ...points: number[][]) => {
      await session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
      return shell.page.evaluate(async () => {
        await api.frames(2);
        const { input } = api.game;
        api.game.advance(1 / 60);
        const { pinch, touches, device } = input;
        return { ahead: input.value('forward'), fire: input.down('fire'), look: input.look.x, pinch, touches, device };
      });
    };
    await touch('touchStart', [88, 182], [408, 198], [240, 60]);
    expect(await touch('touchMove', [88, 152], [408, 198], [290, 60])).toEqual({
      ahead: 0.5,
      fire: true,
      look: 50,
      pinch: 1,
      touches: 1,
      device: 'touch',
    });
    expect(await touch('touchEnd')).toMatchObject({ ahead: 0, fire: false, touches: 0 });
    await touch('touchStart', [200, 60], [280, 60]);
    expect(await touch('touchMove', [160, 60], [320, 60])).toMatchObject({ pinch: near(2, 1e-6), look: 0, touches: 2 });
    // A finger at rest does not slow the other, and two that move together count as one.
    expect(await touch('touchMove', [160, 60], [360, 60])).toMatchObject({ look: 40 });
    expect(await touch('touchMove', [190, 60], [390, 60])).toMatchObject({ look: 30 });
    await touch('touchEnd');

    await shell.page.evaluate(() => {
      api.shell.createTouchControls(api.game.input, { buttons: [{ action: 'fire' }], show: 'always' });
    });
    await touch('touchStart', [408, 198]);
    expect(await touch('touchMove', [348, 198])).toMatchObject({ fire: true, look: -60 });
    await touch('touchEnd');
  });

  test('a game without update sees each press in exactly one frame, at any frame rate', async () => {
    for (const seconds of [1 / 240, 1 / 10]) {
      await shell.page.keyboard.press('Space');
      const seen = await shell.page.evaluate(
        (seconds) => [0, 1, 2].map(() => (api.game.advance(seconds), api.game.input.pressed('jump'))),
        seconds,
      );
      expect(seen).toEqual([true, false, false]);
    }
  });

  test('a gamepad with no standard mapping moves nothing until the player does', async () => {
    const seen = await shell.page.evaluate(async () => {
      await api.start();
      const { input } = api.game;
      const pad = { mapping: '', index: 0, axes: [0, 0, -1, 0], buttons: [{ value: 1 }] };
      navigator.getGamepads = () => [pad] as never;
      dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad: { ...pad, id: 'pad' } }));
      const after = (steps, axes) => {
        pad.axes = axes;
        api.game.step(steps);
        return [input.axis('left', 'right'), input.axis('lookLeft', 'lookRight'), input.axis('lookUp', 'lookDown')];
      };
      const atRest = [...after(30, [0, 0, -1, 0]), input.value('jump'), input.device];
      const pulled = [-0.5, 0, 0.5, 1, 0, -1].flatMap((trigger) => after(2, [0, 0, trigger, 0]));
      const walking = after(400, [-1, 0, -1, 0]);
      const looking = after(1, [0, 0, -1, 1]);
      const lateTrigger = after(200, [0, 0, -1, -1]); // It read 0 until it was first pulled.
      after(20, [0, 0, 0, 0]);
      const wasAStick = after(1, [0, 0, 1, 0]);
      navigator.getGamepads = () => [];
      return { atRest, pulled: pulled.some(Boolean), walking, looking, lateTrigger, wasAStick };
    });
    expect(seen).toEqual({
      atRest: [0, 0, 0, 0, 'touch'],
      pulled: false,
      walking: [-1, 0, 0],
      looking: [0, 0, 1],
      lateTrigger: [0, 0, 0],
      wasAStick: [0, 1, 0],
    });
  });

  test('a gamepad works a menu', async () => {
    const seen = await shell.page.evaluate(async () => {
      const menu = document.body.appendChild(document.createElement('dialog'));
      menu.innerHTML = `<button id=play>Play</button> <button id=quit>Quit</button><br><button disabled>No</button><br>
        <input id=volume type=range value=50><br><input id=music type=checkbox>`;
      menu.showModal();
      // A still clock, so that nothing repeats however slow the frames are.
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (callback) => request(() => callback(0));
      const pad = { axes: [], buttons: Array.from({ length: 16 }, () => ({ value: 0 })) };
      navigator.getGamepads = () => [pad] as never;
      const navigation = api.shell.navigateMenus(() => (menu.open ? menu : null));
      const [a, b, down, left, right] = [0, 1, 13, 14, 15];
      const focus: string[] = [];
      for (const button of [right, left, down, right, down, a, b]) {
        for (const value of [1, 0]) await ((pad.buttons[button].value = value), api.frames(2));
        if (menu.open) focus.push(document.activeElement?.id ?? '');
      }
      navigation.dispose();
      navigator.getGamepads = () => [];
      window.requestAnimationFrame = request;
      const [volume, music] = menu.querySelectorAll('input');
      return { focus: focus.join(' '), volume: volume.value, music: music.checked };
    });
    expect(seen).toEqual({ focus: 'quit play volume volume music music', volume: '55', music: true });
  });

  test('a player rebinds an action, and the choice survives a reload', async () => {
    await shell.page.evaluate(() => void (api.kept.control = api.game.input.nextControl()));
    await shell.page.keyboard.down('f');
    const saved = await shell.page.evaluate(async () => {
      api.game.input.bind('fire', [await api.kept.control]);
      return api.game.input.saveBindings();
    });
    expect(await step('fire')).toBe('');
    await shell.page.keyboard.up('f');
    expect(JSON.parse(saved)).toEqual({ version: 1, actions: { fire: ['KeyF'] } });

    await shell.page.evaluate((actions) => api.start({ actions }), actions);
    await shell.page.evaluate((saved) => api.game.input.loadBindings(saved), saved);
    await shell.page.mouse.click(50, 50);
    expect(await step('fire')).toBe('');
    await shell.page.keyboard.press('f');
    expect(await step('fire')).toBe('down pressed');
  });

  test("a click on one of the page's buttons is not taken as the new control", async () => {
    await shell.page.evaluate(() => {
      document.body.insertAdjacentHTML(
        'beforeend',
        '<button id="done" style="position:fixed;top:0;left:0">Done</button>',
      );
      api.kept.control = api.game.input.nextControl();
    });
    await shell.page.dblclick('#done');
    await shell.page.keyboard.press('f');
    expect(await shell.page.evaluate(() => api.kept.control)).toBe('KeyF');
    await shell.page.evaluate(() => {
      document.getElementById('done').remove();
      api.kept.control = api.game.input.nextControl();
    });
    await shell.page.mouse.click(200, 200);
    expect(await shell.page.evaluate(() => api.kept.control)).toBe('MouseLeft');
  });

  test('a punctuation mark is whichever key types it, unless that key has a job', async () => {
    const send = (type, code, key) =>
      shell.page.evaluate(
        ([type, code, key]) => dispatchEvent(new KeyboardEvent(type, { code, key })),
        [type, code, key],
      );
    await shell.page.evaluate(() => api.game.input.bind('more', ['+']));
    // As on a German keyboard, with Shift pressed before the key comes up.
    await send('keydown', 'BracketRight', '+');
    expect(await step('more')).toBe('down pressed');
    await send('keyup', 'BracketRight', '*');
    expect(await step('more')).toBe('released');
    await shell.page.evaluate(() => api.game.input.bind('fire', ['BracketRight']));
    await send('keydown', 'BracketRight', '+');
    expect(await step('more', 'fire')).toBe(', down pressed');
  });

  test('bindings of version 1 open, and damaged ones change nothing', async () => {
    const sample = readFileSync(new URL('../fixtures/bindings-v1.json', import.meta.url), 'utf8');
    const seen = await shell.page.evaluate(async (sample) => {
      const { input } = api.game;
      input.loadBindings(`\ufeff${sample}\r\n`);
      const damaged = ['', 'null', sample.slice(0, 30), '{"version":2}', sample.replace('KeyC', 'Kay')];
      const codes = await Promise.all(damaged.map((text) => api.failure(() => input.loadBindings(text))));
      return { codes, bindings: input.bindings, typo: await api.failure(() => input.down('jupm')) };
    }, sample);
    expect(seen.codes).toEqual([...Array(4).fill('BAD_SAVED_BINDINGS'), 'BAD_BINDING']);
    expect(seen.bindings).toMatchObject({ jump: ['KeyJ', 'PadB'], fire: [], next: ['WheelDown'] });
    expect(seen.bindings).not.toHaveProperty('crouch');
    expect(seen.typo).toBe('UNKNOWN_ACTION');
  });
});
