import { hasChromium, serveFolder, type Browser, type Site } from '@engine/test-kit/browser';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { FLARE, TICK_RATE } from '../../src/sim';
import { vector } from './oracle';
import { DIST, launchBrowser, Tab } from './tab';

describe.runIf(hasChromium())('a match against bots', () => {
  let site: Site;
  let browser: Browser;
  let tab: Tab;
  const me = () => tab.run(({ session }) => session.view.players[0]);

  beforeAll(async () => {
    [site, browser] = await Promise.all([serveFolder(DIST), launchBrowser()]);
    tab = await Tab.open(browser, `${site.url}?seconds=20`, { hasTouch: true });
  });

  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });

  test('starts in one click, with a countdown', async () => {
    await tab.click('#play');
    expect(await tab.page.textContent('#banner-title')).toBe('3');
    await tab.step(3 * TICK_RATE + 5);
    expect(await tab.page.textContent('#banner-title')).toBe('Go!');
    expect(await tab.page.textContent('#clock')).toBe('0:20');
  });

  test('the wheel switches weapon, and Tab shows eight players', async () => {
    const { weapon } = await me();
    await tab.page.dispatchEvent('#view', 'wheel', { deltaY: 100 });
    await tab.step(2);
    expect((await me()).weapon).toBe(1 - weapon);
    await tab.page.keyboard.down('Tab');
    await tab.step();
    expect(await tab.page.locator('#scoreboard td:first-child').count()).toBe(8);
    await tab.page.keyboard.up('Tab');
  });

  test('the menu stops the clock', async () => {
    await tab.press('Escape');
    const timeLeft = () => tab.run(({ session }) => session.view.timeLeft);
    const before = await timeLeft();
    await tab.step(30);
    expect(await timeLeft()).toBe(before);
    await tab.click('#menu .primary');
    await tab.step(30);
    expect(await timeLeft()).toBeLessThan(before - 0.4);
  });

  test('the key and the menu switch fullscreen, and play goes on', async () => {
    const untilFullscreen = (wanted: boolean) =>
      tab.page.waitForFunction((is) => Boolean(document.fullscreenElement) === is, wanted, { polling: 25 });
    await tab.press('g');
    await untilFullscreen(true);
    await tab.press('Escape');
    await tab.click('#menu .fullscreen');
    await untilFullscreen(false);
    expect(await tab.run(({ menus }) => menus.isPlaying)).toBe(true);
  });

  test('a finger and a gamepad play too', async () => {
    await tab.page.touchscreen.tap(320, 100);
    await tab.step();
    await tab.page.tap('.touch-button:text("Jump")');
    await tab.step(5);
    expect((await me()).grounded).toBe(false);

    const before = await me();
    await tab.run(() => {
      const buttons = Array.from({ length: 17 }, (_, i) => ({ value: Number(i === 7), pressed: i === 7 }));
      const gamepad = { id: 'Test pad', index: 0, connected: true, mapping: 'standard', axes: [1, 0, 0, 0], buttons };
      navigator.getGamepads = () => [gamepad];
      dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad }));
    });
    await tab.step(20);
    await tab.run(() => void (navigator.getGamepads = () => []));
    const after = await me();
    expect(after.position.x - before.position.x).toBeGreaterThan(0.5);
    expect(after.shots).toBeGreaterThan(before.shots);
  });

  test('ends on the score of the simulation, and a rematch starts clean', async () => {
    await tab.step(22 * TICK_RATE);
    const { score, winner, splats } = await tab.run(({ session }) => session.view);
    expect(await tab.page.textContent('#verdict')).toBe(['A draw', 'Victory!', 'Defeat'][winner + 1]);
    expect(await tab.page.locator('#final-scores caption b').allTextContents()).toEqual(
      score.map((area) => `${Math.round(area)} m²`),
    );
    const painted = () =>
      tab.run(
        ({ matchView }, all) =>
          all.filter((s) => matchView.arenaView.paint.map.teamAt(s.position, s.normal) >= 0).length,
        splats,
      );
    expect(await painted()).toBeGreaterThan(splats.length * 0.9);
    await tab.click('#rematch');
    expect(await tab.page.textContent('#banner-title')).toBe('3');
    expect(await tab.page.isVisible('#results')).toBe(false);
    expect(await painted()).toBe(0);
  });

  test('settings and keys are remembered', async () => {
    await tab.press('Escape');
    await tab.click('#menu [data-opens=settings]');
    await tab.page.selectOption('[name=palette]', 'redGreen');
    await tab.page.click('[data-binding="flare 1"]');
    await tab.press('r');
    await tab.click('#settings .primary');
    await tab.click('#menu .leave');
    await tab.page.click('#setup span:text("Free play")');
    await tab.visit(site.url);
    expect(await tab.run(() => document.documentElement.style.getPropertyValue('--team-0'))).toBe('#ffc61a');
    expect(await tab.run(({ game }) => game.input.bindings)).toMatchObject({
      flare: ['MouseRight', 'KeyR', 'PadLT'],
      reload: ['KeyF', 'PadX'],
    });
  });

  test('the sand keeps footprints and craters', async () => {
    const heights = () => tab.run(({ matchView }) => Array.from(matchView.arenaView.pit.sand.exportHeights()));
    await tab.click('#play');
    const { min, max } = await tab.run(({ session }) => session.arena.sandPit);
    const hollows = async () => (await heights()).filter((height) => height < max.y - 0.02).length;
    await tab.pose(vector({ x: min.x + 0.5, y: 0.01, z: 0 }), -Math.PI / 2, -0.5);
    expect(await hollows()).toBe(0);
    await tab.press('w', 40);
    const trodden = await hollows();
    expect(trodden).toBeGreaterThan(15);
    await tab.step(20);
    await tab.run(({ game }) => game.input.hold('fire', 1));
    await tab.step(20);
    await tab.run(({ game }) => game.input.hold('fire', 0));
    expect(await hollows()).toBeGreaterThan(trodden + 10);
  });

  test('ten flares burn at once, each with its light and its sound', async () => {
    await tab.pose(vector({ x: 0, y: 0.01, z: 0 }), 0, -0.4);
    await tab.press('r', 6 * TICK_RATE);
    await tab.draw();
    expect(await tab.run(({ matchView }) => matchView.shadows.stats.shadowedLights)).toBe(FLARE.most);
    await tab.page.waitForFunction(
      (count) => (window.paintball.update(0), window.paintball.matchView.sounds.hisses.size === count),
      FLARE.most,
      { polling: 50 },
    );
    expect(await tab.page.locator('#notices .problem').count()).toBe(0);
    expect(tab.errors).toEqual([]);
  });
});
