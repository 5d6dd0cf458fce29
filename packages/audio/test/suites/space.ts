import { expect, test } from 'vitest';

export function testSpace(harness) {
  const { run } = harness;

  test.each([10, 30, 100])('a pass at %i m/s keeps within 0.5% of the Doppler formula', async (speed) => {
    expect(await run((api, speed) => api.dopplerError(speed), speed)).toBeLessThan(0.005);
    expect(await run((api, speed) => api.dopplerError(speed, { uneven: true }), speed)).toBeLessThan(0.005);
  });

  test.each([
    ['a moving listener', { listener: { velocity: { x: 0, y: 0, z: -34.3 } } }, 1.1],
    ['a given velocity', { voice: { velocity: { x: 0, y: 0, z: -34.3 } } }, 1 / 1.1],
    ['dopplerFactor', { listener: { dopplerFactor: 2 }, voice: { velocity: { x: 0, y: 0, z: -34.3 } } }, 1 / 1.2],
    ['distanceFactor', { listener: { distanceFactor: 0.5 }, voice: { velocity: { x: 0, y: 0, z: -68.6 } } }, 1 / 1.1],
    ['pitch', { voice: { pitch: 1.5 } }, 1.5],
    ['a supersonic source', { voice: { velocity: { x: 0, y: 0, z: 400 } } }, 4],
  ])('pitch follows %s', async (_, setting, ratio) => {
    const hertz = await run(async ({ render, tone, pitchTrack }, { listener, voice }) => {
      const { left } = await render(0.2, (audio) => {
        Object.assign(audio.listener, listener);
        audio.play(tone(), { at: { x: 0, y: 0, z: -50 }, ...voice });
      });
      return pitchTrack(left).at(-1).hertz;
    }, setting);
    expect(hertz / 440).toBeCloseTo(ratio, 3);
  });

  test.each([
    ['a long teleport', '(t) => (t > 1 ? 500 : 20)', 0],
    ['a short teleport', '(t) => (t > 1 ? 20.3 : 20)', 0],
    ['a teleport while moving', '(t) => 20 + 20 * t + (t > 1 ? 4 : 0)', 20],
    ['a frame whose dt was clamped', '(t) => 20 + 20 * t + (t > 1 ? 20 * 0.1 : 0)', 20],
    ['a 60 Hz simulation, drawn at 62.5 Hz', '(t) => 20 + (20 * Math.floor(t * 60)) / 60', 20],
    ['a 25 Hz simulation', '(t) => 20 + (20 * Math.floor(t * 25)) / 25', 20],
    ['a 90 Hz simulation', '(t) => 20 + (20 * Math.floor(t * 90)) / 90', 20],
  ])('%s makes no chirp', async (_, path, speed) => {
    const pitches = await run(async ({ render, tone, pitchTrack }, path) => {
      const depthAt = (0, eval)(path);
      const { left } = await render(2, (audio) => {
        const at = { x: 0, y: 0, z: -depthAt(0) };
        audio.play(tone(), { at, loop: true, distance: 1000 });
        return (time) => (at.z = -depthAt(time));
      });
      return pitchTrack(left).flatMap(({ time, hertz }) => (time > 0.7 ? [hertz] : []));
    }, path);
    const expected = (440 * 343) / (343 + speed);
    expect(pitches.length).toBeGreaterThan(400);
    expect(Math.max(...pitches.map((hertz) => Math.abs(hertz / expected - 1)))).toBeLessThan(0.005);
  });

  test('the pitch comes back when a source stops', async () => {
    const hertz = await run(async ({ render, tone, pitchTrack }) => {
      const { left } = await render(1, (audio) => {
        const at = { x: 0, y: 0, z: -5 };
        audio.play(tone(), { at, loop: true });
        return (time) => (at.z = -5 - 30 * Math.min(time, 0.5));
      });
      return pitchTrack(left).find(({ time }) => time > 0.75).hertz;
    });
    expect(hertz).toBeCloseTo(440, 0);
  });

  const cone = (x, z) => ({ cone: { direction: { x, y: 0, z }, innerAngle: Math.PI / 2, outerAngle: 1.5 * Math.PI } });
  test.each([
    [0.5, {}, {}, 1],
    [1, {}, {}, 1],
    [2, {}, {}, 1 / 2],
    [4, {}, {}, 1 / 4],
    [28, { distance: 7 }, {}, 1 / 4],
    [3, {}, { rolloffFactor: 2 }, 1 / 5],
    [200, {}, { distanceFactor: 0.01 }, 1 / 2],
    [9, { maxDistance: 10 }, {}, 0.5 / 9],
    [1, cone(0, 1), {}, 1],
    [1, cone(3, 0), {}, 0.625],
    [1, cone(0, -1), {}, 0.25],
  ])('level at %d m with %j and listener %j', async (metres, options, listener, gain) => {
    const level = await run((api, args) => api.levelAt(...args), [metres, options, listener]);
    expect(level).toBeCloseTo(20 * Math.log10(gain), 1);
  });

  test.each(['stereo', 'hrtf'])('%s panning tells left from right as the listener turns', async (panning) => {
    const [before, after] = await run(async ({ render, tone, rms, during }, panning) => {
      const scene = (audio) => {
        audio.play(tone(6000), { at: { x: 1, y: 0, z: 0 }, loop: true });
        return { 0.5: () => (audio.listener.forward.z = 1) };
      };
      const { left, right } = await render(1.5, scene, { panning });
      return [0.3, 1.3].map((from) => [left, right].map((ear) => rms(during(ear, from, from + 0.2))));
    }, panning);
    expect(before[1]).toBeGreaterThan(2 * before[0] + 0.05);
    expect(after[0]).toBeGreaterThan(2 * after[1] + 0.05);
  });

  test('a sound behind loses highs, and one behind a wall loses more, from its first sample', async () => {
    const [front, behind, walled] = await run(async ({ render, tone, amplitudeAt, during }) => {
      const hear = async (z, occlusion) => {
        const scene = (audio) =>
          [100, 6000].forEach((hertz) => audio.play(tone(hertz, 0.3), { at: { x: 0, y: 0, z } }));
        const { left } = await render(0.1, scene, { occlusion, limiter: false });
        return [100, 6000].map((hertz) => amplitudeAt(during(left, 0.006, 0.056), hertz));
      };
      return [await hear(-1), await hear(1), await hear(-1, () => true)];
    });
    expect(behind[0] / front[0]).toBeCloseTo(1, 1);
    expect(behind[1] / front[1]).toBeCloseTo(0.55, 1);
    expect(walled[0] / front[0]).toBeCloseTo(0.4, 1);
    expect(walled[1] / front[1]).toBeLessThan(0.06);
  });

  test('wall tests keep to their budget, and reach every sound', async () => {
    const { most, tested } = await run(async ({ render, tone }) => {
      const [tested, perFrame] = [new Set(), [0]];
      const occlusion = (_, source) => (tested.add(source.x), perFrame[perFrame.length - 1]++, NaN);
      const scene = (audio) => {
        const update = audio.update.bind(audio);
        audio.update = (dt) => (update(dt), perFrame.push(0));
        for (let x = 1; x <= 50; x++) audio.play(tone(440, 0.1, 0.1), { at: { x, y: 0, z: 0 }, loop: true });
      };
      await render(0.5, scene, { occlusion, occlusionCalls: 3 });
      return { most: Math.max(...perFrame), tested: tested.size };
    });
    expect({ most, tested }).toEqual({ most: 3, tested: 50 });
  });

  test('NaN in a position, a velocity, the listener or dt leaves the mix as it was', async () => {
    const [clean, poisoned] = await run(async ({ render, tone, rms, during }) => {
      const hear = async (poison) => {
        const { left } = await render(0.6, (audio) => {
          const at = { x: -2, y: 0, z: -1 };
          const voice = audio.play(tone(), { at });
          if (!poison) return undefined;
          audio.play(tone(300), { at: { x: NaN, y: 0, z: 0 } });
          return (time) => {
            if (time < 0.1) return;
            at.x = NaN;
            voice.velocity = { x: Infinity, y: 0, z: 0 };
            Object.assign(audio.listener, { rolloffFactor: NaN, dopplerFactor: -1, distanceFactor: 0 });
            audio.listener.position.y = audio.listener.forward.x = NaN;
            audio.update(NaN);
          };
        });
        return rms(during(left, 0.3, 0.6));
      };
      return [await hear(false), await hear(true)];
    });
    expect(clean).toBeGreaterThan(0.1);
    expect(poisoned).toBeCloseTo(clean, 6);
  });

  test('nothing clicks above -60 dB, where a bare cut does', async () => {
    const levels = await run(async (api) => {
      const cut = api.tone().getChannelData(0).fill(0, 0, 1000);
      const levels = [['cut', api.decibels(api.clickPeak(cut) / 0.5)]];
      for (const scene of api.clickScenes()) levels.push([scene, await api.clickLevel(scene)]);
      return levels;
    });
    expect(levels.filter(([, level]) => !(level < -60))).toEqual([levels[0]]);
  });

  test('a scene at rest writes no parameter', async () => {
    const writes = await run(async ({ render, tone }) => {
      const names = ['setValueAtTime', 'linearRampToValueAtTime', 'cancelScheduledValues'];
      const originals = names.map((name) => AudioParam.prototype[name]);
      const writes = { moving: 0, resting: 0 };
      await render(1.5, (audio) => {
        const at = { x: 1, y: 0, z: 3 };
        const voice = audio.play(tone(), { at, loop: true });
        names.forEach((name, i) => {
          AudioParam.prototype[name] = function (...args) {
            writes[audio.context.currentTime < 1 ? 'moving' : 'resting']++;
            return originals[i].apply(this, args);
          };
        });
        return (time) => {
          at.x = 1 + 5 * Math.min(time, 0.3);
          voice.volume = voice.pitch = audio.master.volume = audio.bus('effects').reverb = 1;
        };
      });
      names.forEach((name, i) => (AudioParam.prototype[name] = originals[i]));
      return writes;
    });
    expect(writes.moving).toBeGreaterThan(10);
    expect(writes.resting).toBe(0);
  });
}
