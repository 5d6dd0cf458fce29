import { hasChromium, type Browser } from '@engine/test-kit/browser';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startServer } from '../../src/server/server';
import { startLagProxy } from '../net/lag-proxy';
import { DIST, launchBrowser, Tab } from './tab';

const GUEST = '<img src=x>';

/** The server keeps real time, so the page must too. It still draws nothing. */
function keepTime(tab: Tab) {
  return tab.run((app) => {
    let last = performance.now();
    const frame = () => {
      const now = performance.now();
      app.game.input.poll();
      app.update((now - last) / 1000);
      app.matchView.cameraRig.view.update(1 / 60);
      last = now;
    };
    setInterval(frame, 40);
  });
}

function waitFor(tab: Tab, phase: string, round: number) {
  return tab.page.waitForFunction(
    (wanted) => {
      const { phase, round } = window.paintball.session.view;
      return phase === wanted.phase && round === wanted.round;
    },
    { phase, round },
    { polling: 25 },
  );
}

describe.runIf(hasChromium())('two players, 150 ms from the server with jitter', () => {
  let server: Awaited<ReturnType<typeof startServer>>;
  let proxy: Awaited<ReturnType<typeof startLagProxy>>;
  let browser: Browser;
  let tabs: Tab[];
  let round: number;

  beforeAll(async () => {
    server = await startServer({ port: 0, staticDir: DIST });
    proxy = await startLagProxy({ target: server.url, latency: 0.15, jitter: 0.03 });
    browser = await launchBrowser();
    const host = await Tab.open(browser, `${proxy.url}?seconds=6`, { settings: { name: 'Host', teamSize: 2 } });
    await host.click('#host');
    const guest = await Tab.open(browser, await host.page.inputValue('#room-link'), { settings: { name: GUEST } });
    await guest.click('#play');
    await host.page.click('#menu .primary');
    tabs = [host, guest];
    await Promise.all(tabs.map(keepTime));

    // However long the guest took to load, both are there for the whole of the next round.
    round = await host.run(({ session }) => session.view.round);
    await Promise.all(tabs.map((tab) => waitFor(tab, 'over', round)));
    for (const tab of tabs) await tab.run(({ game }) => game.input.hold('fire', 1));
    await host.page.click('#rematch');
    round++;
  });

  afterAll(async () => {
    await browser?.close();
    await proxy?.stop();
    await server?.stop();
  });

  test('their own movement answers within a frame', async () => {
    const moves = tabs.map((tab) =>
      tab.run(async (app, wanted) => {
        const { view } = app.session;
        const me = view.players[view.me];
        while (view.phase !== 'playing' || view.round !== wanted)
          await new Promise((resolve) => setTimeout(resolve, 10));
        // Nothing can arrive from the server between these lines.
        const { forward } = app.matchView.cameraRig.view;
        const pace = () => me.velocity.x * forward.x + me.velocity.z * forward.z;
        const before = pace();
        dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyW' }));
        app.game.input.poll();
        app.update(1 / 60);
        app.matchView.cameraRig.view.pitch = -0.6;
        return pace() - before;
      }, round),
    );
    for (const gain of await Promise.all(moves)) expect(gain).toBeGreaterThan(0.5);
  });

  test('both end on the same score, with the same paint, and names stay text', async () => {
    await Promise.all(tabs.map((tab) => waitFor(tab, 'over', round)));
    await Promise.all(tabs.map((tab) => tab.page.waitForSelector('#results[open]')));
    const [host, guest] = await Promise.all(
      tabs.map((tab) =>
        tab.run(({ session: { view } }) => ({
          score: view.score,
          winner: view.winner,
          splats: view.splats,
          painted: view.players.filter(({ active, bot }) => active && !bot).map(({ painted }) => painted),
          shown: document.getElementById('final-scores').textContent,
        })),
      ),
    );
    expect(guest).toEqual(host);
    expect(host.painted).toHaveLength(2);
    expect(Math.min(...host.painted, ...host.score)).toBeGreaterThan(0);
    expect(host.shown).toContain(GUEST);
    for (const tab of tabs) {
      expect(await tab.run(({ session }) => session.ping)).toBeGreaterThan(0.1);
      expect(tab.errors).toEqual([]);
    }
  });

  test('a dropped file does not take a player out of the room', async () => {
    await tabs[1].drop('level.obj', '');
    expect(await tabs[1].page.textContent('#notices')).toContain('Leave the room');
  });

  test('a cut line is shown, even over the results, until it is mended', async () => {
    const { page } = tabs[0];
    await page.evaluate(() => {
      window.toggles = [];
      document.getElementById('reconnecting').addEventListener('beforetoggle', (e) => window.toggles.push(e.newState));
    });
    proxy.cut();
    await page.waitForFunction(() => window.toggles.at(-1) === 'closed', null, { polling: 25 });
    expect(await page.evaluate(() => window.toggles[0])).toBe('open');
    expect(await tabs[0].run(({ session }) => session.room)).not.toBeNull();
  });
});
