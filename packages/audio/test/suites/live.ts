import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { wavBytes } from '../page/files';

export function testLive(harness) {
  const { run } = harness;

  beforeAll(async () => {
    const files = {
      'long.wav': wavBytes(600),
      'other.wav': wavBytes(600, 1000),
      'short.wav': wavBytes(1),
      'broken.mp3': 'not a sound',
      // Whatever a test evaluates counts as a gesture, so the locked part runs from the page's own script.
      'locked.html': `<link rel="icon" href="data:,"><script type="module">
        import * as api from '../page.js';
        const live = api.createLive();
        const shots = Array.from({ length: 20 }, () => live.audio.play(api.tone(2000, 0.1, 5)));
        const hum = live.audio.play(api.tone(700, 0.1), { loop: true });
        (await live.audio.openMusic('long.wav')).play();
        await new Promise((resolve) => setTimeout(resolve, 50));
        Object.assign(window, { api, live, shots, hum });
        console.log(live.audio.locked);
      </script>`,
    };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(harness.tab.folder, name), content);
    await harness.tab.page.mouse.click(5, 5);
  });

  // Firefox is started with sound allowed, and Puppeteer has other calls for tabs.
  test.runIf(harness.isChromium)('the first gesture starts loops and music, and no queued shot', async () => {
    const page = await harness.tab.browser.newPage();
    const logged = page.waitForEvent('console', (message) => message.type() === 'log');
    await page.goto(`${harness.tab.url}locked.html`);
    expect((await logged).text()).toBe('true');
    await page.mouse.click(5, 5);
    const result = await page.evaluate(async () => {
      await api.until(() => live.heard(440) > 0.4 && live.heard(700) > 0.08);
      return { locked: live.audio.locked, shotsLeft: shots.filter((shot) => !shot.ended).length, hum: hum.audible };
    });
    expect(result).toEqual({ locked: false, shotsLeft: 0, hum: true });
    await page.close();
  });

  // Frames come when the machine lets them, so a run that it starved is tried again.
  test('a volume, a fade or a distance that changes in every frame makes no step', { retry: 5 }, async () => {
    const results = await run((api) => Promise.all(api.stepScenes().map((scene) => api.largestStep(scene))));
    const [pausing] = results.splice(-1);
    expect(Math.min(...results.map(({ range }) => range), pausing.range)).toBeGreaterThan(0.25);
    expect(Math.max(...results.map(({ step }) => step))).toBeLessThan(0.001);
    // The steepest part of a raised cosine of 6 ms.
    expect(pausing.step).toBeLessThan(0.006);
  });

  test('a suspended context recovers by itself, and a paused one waits', async () => {
    const states = await run(async ({ createLive, until, tone }) => {
      const { audio, context, heard } = createLive();
      const voice = audio.play(tone(), { loop: true });
      await until(() => heard(440) > 0.4);
      await context.suspend();
      await until(() => context.state === 'running');
      audio.paused = true;
      await until(() => context.state === 'suspended');
      dispatchEvent(new Event('click'));
      await new Promise((resolve) => setTimeout(resolve, 100));
      const states = [context.state, audio.locked];
      audio.paused = false;
      await until(() => context.state === 'running');
      states.push(voice.audible);
      audio.dispose();
      return [...states, voice.ended];
    });
    expect(states).toEqual(['suspended', false, true, true]);
  });

  test('music streams, pauses, seeks, finishes, loops and crossfades, and is never decoded whole', async () => {
    const seen = await run(async ({ createLive, until }) => {
      const { audio, context, heard } = createLive();
      context.decodeAudioData = () => Promise.reject(new Error('decoded whole'));
      const [music, next] = [await audio.openMusic('long.wav'), await audio.openMusic('other.wav', { loop: true })];
      const seen = { duration: music.duration, before: music.playing };
      music.play();
      await until(() => heard(440) > 0.4);
      music.position = 300;
      await until(() => music.position > 300.05 && heard(440) > 0.4);
      music.pause();
      await until(() => heard(440) < 0.001);
      seen.paused = [music.playing, music.position > 300 && music.position < 500];
      music.position = 599.8;
      music.play();
      await until(() => music.finished);
      seen.finished = [music.playing, music.position];
      music.play();
      await until(() => heard(440) > 0.4 && music.position < 200);
      music.crossfadeTo(next, 0.3);
      await until(() => heard(440) < 0.001 && heard(1000) > 0.4);
      seen.crossfaded = [music.playing, music.position, next.playing];
      next.position = 599.9;
      await until(() => next.position < 200 && heard(1000) > 0.4);
      seen.looped = next.finished;
      audio.dispose();
      return seen;
    });
    expect(seen).toEqual({
      duration: 600,
      before: false,
      paused: [false, true],
      finished: [false, 600],
      crossfaded: [false, 0, true],
      looped: false,
    });
  });

  // An element pauses at its end, and tells of the end only in a later task.
  test.each([
    ['played again', 'music.play()', true],
    ['moved back', 'music.position = 100', true],
    ['left alone during a click', "dispatchEvent(new Event('click'))", false],
  ])('music that is %s just as it ends does as it was told', async (_, act, goesOn) => {
    const playing = await run(async ({ createLive, openWithElement, until }, act) => {
      const { audio, heard } = createLive();
      const { music, element } = await openWithElement(audio, 'long.wav');
      element.addEventListener('pause', () => new Function('music', act)(music), { once: true });
      music.position = 599.9;
      await new Promise((resolve) => element.addEventListener('ended', resolve));
      const { playing } = music;
      if (playing) await until(() => !element.paused && element.currentTime < 200 && heard(440) > 0.4);
      audio.dispose();
      return playing;
    }, act);
    expect(playing).toBe(goesOn);
  });

  test('music that cannot seek, as a live stream cannot, is still heard after a jump', async () => {
    const playing = await run(async ({ createLive, openWithElement, until }) => {
      const { audio, heard } = createLive();
      const { music, element } = await openWithElement(audio, 'long.wav');
      await until(() => heard(440) > 0.4);
      let isRefused = false;
      Object.defineProperty(element, 'currentTime', { get: () => 0, set: () => (isRefused = true) });
      music.position = 100;
      await until(() => isRefused && (audio.update(0), audio.stats.audible === 1));
      const { playing } = music;
      audio.dispose();
      return playing;
    });
    expect(playing).toBe(true);
  });

  test('a paused mixer stays silent when something else resumes its context', async () => {
    const state = await run(async ({ createLive, until }) => {
      const { audio, context } = createLive();
      await until(() => context.state === 'running');
      audio.paused = true;
      await until(() => context.state === 'suspended');
      await context.resume();
      await until(() => context.state === 'suspended');
      const { state } = context;
      audio.dispose();
      return state;
    });
    expect(state).toBe('suspended');
  });

  test('a media stream that one mixer has played can be played by the next', async () => {
    const ended = await run(({ createLive }) => {
      const mixers = [createLive().audio, createLive().audio];
      const { stream } = new MediaStreamAudioDestinationNode(mixers[0].context);
      const ended = mixers.map((audio) => audio.playStream(stream).ended);
      for (const audio of mixers) audio.dispose();
      return ended;
    });
    expect(ended).toEqual([false, false]);
  });

  test('a short music loop is decoded, and has no gap', async () => {
    const { decoded, click } = await run(async ({ createLive, render, clickPeak, wavBytes, decibels }) => {
      const { audio, context } = createLive();
      let decoded = 0;
      const decode = context.decodeAudioData.bind(context);
      context.decodeAudioData = (bytes) => (decoded++, decode(bytes));
      await audio.openMusic('short.wav', { loop: true });
      audio.dispose();
      // At the context's own rate, so that no resampler blurs the seam.
      const bytes = wavBytes(1, 50);
      new DataView(bytes.buffer).setUint32(24, 48000, true);
      new DataView(bytes.buffer).setUint32(28, 96000, true);
      const url = URL.createObjectURL(new Blob([bytes]));
      const { left } = await render(1, async (offline) => (await offline.openMusic(url, { loop: true })).play());
      return { decoded, click: decibels(clickPeak(left) / Math.max(...left.subarray(-1000))) };
    });
    expect(decoded).toBe(1);
    expect(click).toBeLessThan(-60);
  });

  test('a media stream can be placed in 3D', async () => {
    const [left, right] = await run(async ({ createLive, until }) => {
      const { audio, context, heard } = createLive();
      const oscillator = new OscillatorNode(context);
      const { stream } = oscillator.connect(new MediaStreamAudioDestinationNode(context));
      oscillator.start();
      const voice = audio.playStream(stream, { at: { x: -2, y: 0, z: 0 } });
      let levels;
      await until(() => Math.abs((levels = [heard(440, 0), heard(440, 1)])[0] - 0.5) < 0.01);
      voice.stop();
      await until(() => heard(440) < 0.001);
      audio.dispose();
      return levels;
    });
    expect(left).toBeGreaterThan(100 * right);
  });

  test('clips are cached, unloaded, and leave the bytes alone', async () => {
    const seen = await run(async ({ createLive, wavBytes }) => {
      const { audio } = createLive();
      const [first, second] = await Promise.all([audio.load('short.wav'), audio.load('short.wav')]);
      const voice = audio.play(first, { loop: true });
      audio.unload('short.wav');
      const bytes = wavBytes(2);
      const durations = [];
      for (const source of [bytes, bytes.buffer, new Blob([bytes])])
        durations.push(Math.round((await audio.load(source)).duration));
      const seen = [first === second, voice.ended, first === (await audio.load('short.wav')), durations];
      audio.dispose();
      return seen;
    });
    expect(seen).toEqual([true, true, false, [2, 2, 2]]);
  });

  test.each([
    ['load', 'absent.mp3', 'AUDIO_NOT_FOUND'],
    ['load', 'index.html', 'AUDIO_NOT_FOUND'],
    ['load', 'broken.mp3', 'AUDIO_UNDECODABLE'],
    ['openMusic', 'absent.mp3', 'AUDIO_NOT_FOUND'],
    ['openMusic', 'broken.mp3', 'AUDIO_UNDECODABLE'],
  ])('%s of %s gives %s, and names the file', async (method, file, code) => {
    const error = await run(
      async ({ createLive }, [method, file]) => {
        const { audio } = createLive();
        return audio[method](file)
          .catch(({ code, message }) => ({ code, message }))
          .finally(() => audio.dispose());
      },
      [method, file],
    );
    expect(error).toEqual({ code, message: expect.stringContaining(file) });
  });
}
