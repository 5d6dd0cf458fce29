import { expect, test } from 'vitest';

export function testVoices(harness) {
  const { run } = harness;
  const close = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));

  test('a voice pauses, resumes, seeks, retunes and ends', async () => {
    const { heard, states } = await run(async ({ render, clock, RATE }) => {
      const states = [];
      const scene = (audio) => {
        const voice = audio.play(clock(2));
        const note = () => states.push([+voice.position.toFixed(3), voice.audible, voice.ended]);
        return {
          0.399: () => voice.pause(),
          0.599: note,
          0.799: () => voice.resume(),
          1.199: () => voice.seek(1.5),
          1.279: () => Object.assign(voice, { pitch: 2 }),
          1.7: note,
        };
      };
      const { left } = await render(1.8, scene, { limiter: false });
      return { states, heard: [0.3, 0.6, 1, 1.25, 1.6].map((time) => 10 * left[time * RATE]) };
    });
    expect(heard).toEqual(close([0.3, 0, 0.6, 1.55, 0]));
    expect(states).toEqual([
      [0.4, false, false],
      [2, false, true],
    ]);
  });

  test('fades are straight lines, and a stop can fade', async () => {
    const heard = await run(async ({ render, clipOf, RATE }) => {
      const scene = (audio) => {
        const voice = audio.play(
          clipOf(0.1, () => 0.5),
          { loop: true, fadeIn: 0.4 },
        );
        return { 0.479: () => voice.fadeTo(0.2, 0.8), 0.879: () => voice.stop(0.4) };
      };
      const { left, audio } = await render(1.5, scene, { limiter: false });
      return [...[0.2, 0.45, 0.68, 1.08, 1.4].map((time) => 2 * left[Math.round(time * RATE)]), audio.stats.voices];
    });
    expect(heard).toEqual(close([0.5, 1, 0.8, 0.3, 0, 0]));
  });

  // These two need frames that run during the render, and a garbage collector that can be called.
  const testInChromium = test.runIf(harness.isChromium);

  testInChromium('a loop has no gap, keeps to its loop points, and can be let go', async () => {
    const { seam, heard } = await run(async ({ render, tone, clock, during, RATE }) => {
      const options = { limiter: false };
      const looped = await render(0.5, (audio) => void audio.play(tone(440, 0.5, 0.025), { loop: true }), options);
      const errors = looped.left.map((sample, i) => Math.abs(sample - 0.5 * Math.cos((2 * Math.PI * 440 * i) / RATE)));
      const scene = (audio) => {
        const voice = audio.play(clock(0.5), { loop: true, loopStart: 0.1, loopEnd: 0.3 });
        return { 0.55: () => (voice.loop = false) };
      };
      const { left } = await render(1, scene, options);
      return {
        seam: Math.max(...during(errors, 0.01, 0.5)),
        heard: [0.25, 0.35, 0.85, 0.95].map((t) => 10 * left[Math.round(t * RATE)]),
      };
    });
    expect(seam).toBeLessThan(1e-4);
    expect(heard).toEqual(close([0.25, 0.15, 0.45, 0]));
  });

  test('the budget keeps the highest priorities, then the loudest', async () => {
    const heard = await run(async ({ render, tone, amplitudeAt, during }) => {
      const voices = [{ z: -8 }, { z: -1 }, { z: -50, priority: 1 }, { z: -1, volume: 0.05 }, { z: -3 }, { z: -5 }];
      const scene = (audio) =>
        voices.forEach(({ z, ...rest }, i) => audio.play(tone(300 + 200 * i, 0.3), { at: { x: 0, y: 0, z }, ...rest }));
      const { left } = await render(0.4, scene, { maxVoices: 3 });
      return voices.map((_, i) => amplitudeAt(during(left, 0.2, 0.4), 300 + 200 * i) > 1e-3);
    });
    expect(heard).toEqual([false, true, true, false, true, false]);
  });

  test('a voice over the budget goes silent, keeps time through its loop, and comes back in the right place', async () => {
    const heard = await run(async ({ render, clock, clipOf, RATE }) => {
      const scene = (audio) => {
        audio.play(clock(1), { loop: true, pitch: 1.5 });
        return {
          0.2: () =>
            audio.play(
              clipOf(0.8, () => 0),
              { priority: 1 },
            ),
        };
      };
      const { left } = await render(1.4, scene, { maxVoices: 1, limiter: false });
      return [0.1, 0.5, 1.3].map((time) => 10 * left[time * RATE]);
    });
    // Firefox's resampler delays by under a millisecond.
    expect(heard).toEqual(close([0.15, 0, 0.95], harness.isChromium ? 3 : 2.7));
  });

  test('a voice over the budget keeps time through its Doppler', async () => {
    const positions = await run(async ({ render, clock, tone }) => {
      const at = { x: 0, y: 0, z: -50 };
      let voices;
      const scene = (audio) => {
        audio.play(tone(), { loop: true });
        voices = [0, 1, 2, 3].map(() => audio.play(clock(3), { at }));
        return (time) => (at.z = -50 - 34.3 * time);
      };
      await render(2.2, scene, { maxVoices: 1 });
      return voices.map((voice) => voice.position);
    });
    expect(positions).toEqual(close([2, 2, 2, 2], 1.5));
  });

  test('a voice that changes between flat and placed takes one place in the budget', async () => {
    const audible = await run(({ createAudio, tone }) => {
      const audio = createAudio({ context: new OfflineAudioContext(2, 128, 48000), maxVoices: 2 });
      const voices = [1, 0.1].map((volume) => audio.play(tone(), { volume, loop: true }));
      return [{ x: 0, y: 0, z: -1 }, undefined].flatMap((at) => {
        voices[0].at = at;
        audio.update(0.016);
        return voices.map((voice) => voice.audible);
      });
    });
    expect(audible).toEqual([true, true, true, true]);
  });

  test('buses multiply, mute and duck', async () => {
    const heard = await run(async ({ render, clipOf, RATE }) => {
      const scene = (audio) => {
        audio.play(
          clipOf(0.1, () => 1),
          { loop: true, bus: 'music' },
        );
        audio.master.volume = 0.5;
        audio.bus('music').volume = 0.8;
        audio.bus('music').duckUnder(audio.bus('speech'), { volume: 0.25, release: 0.2 });
        return {
          0.2: () =>
            audio.play(
              clipOf(0.4, () => 0),
              { bus: 'speech' },
            ),
          1.1: () => (audio.bus('music').muted = true),
          1.4: () => (audio.bus('music').muted = false),
        };
      };
      const { left } = await render(1.8, scene, { limiter: false });
      return [0.01, 0.5, 1, 1.35, 1.7].map((time) => left[Math.round(time * RATE)]);
    });
    expect(heard).toEqual(close([0.4, 0.1, 0.4, 0, 0.4]));
  });

  test('the limiter holds a mix 18 dB too loud under full scale, without clipping it', async () => {
    const { most, distortion } = await run(async ({ render, tone, peak, clickPeak, during }) => {
      const { left } = await render(0.8, (audio) => {
        for (let i = 0; i < 16; i++) audio.play(tone());
      });
      return {
        most: peak(left),
        distortion:
          clickPeak(left.map((sample, i) => sample * Math.min(1, (i / 24000) ** 8))) / peak(during(left, 0.5, 0.8)),
      };
    });
    expect(most).toBeLessThanOrEqual(1);
    expect(most).toBeGreaterThan(0.85);
    expect(distortion).toBeLessThan(0.01);
  });

  test('the limiter leaves the very first sound as it is', async () => {
    const level = await run(async ({ render, tone, peak, during }) => {
      const { left } = await render(0.05, (audio) => void audio.play(tone()));
      return peak(during(left, 0.012, 0.016));
    });
    expect(level).toBeCloseTo(0.5, 2);
  });

  test('the reverb dies by 60 dB in its stated time, and spares the music bus', async () => {
    const { slope, music, removed } = await run(async ({ render, clipOf, rms, during, decibels }) => {
      const hear = async (bus, room) => {
        const { left } = await render(1, (audio) => {
          audio.setReverb({ seconds: 1, damping: 0 });
          audio.play(
            clipOf(0.02, (time) => Math.sin(9e5 * time * time) / 2),
            { bus },
          );
          return { 0.1: () => audio.setReverb(room) };
        });
        return [0.2, 0.7].map((from) => rms(during(left, from, from + 0.1)));
      };
      const room = { seconds: 1, damping: 0 };
      const [early, late] = await hear('effects', room);
      return {
        slope: decibels(late / early) / 0.5,
        music: await hear('music', room),
        removed: (await hear('effects', null))[1],
      };
    });
    expect(Math.abs(slope + 60)).toBeLessThan(3);
    expect([...music, removed]).toEqual([0, 0, 0]);
  });

  test('variation spreads the pitch and never repeats a clip', async () => {
    const played = await run(({ createAudio, tone }) => {
      const audio = createAudio({ context: new OfflineAudioContext(2, 128, 48000) });
      const clips = [1, 2, 3].map((tenths) => tone(440, 0.1, tenths / 10));
      return Array.from({ length: 200 }, () => {
        const voice = audio.play([...clips], { pitchVariation: 0.1, offset: 9 });
        return { pitch: voice.pitch, duration: voice.position };
      });
    });
    const pitches = played.map(({ pitch }) => pitch);
    expect([Math.min(...pitches), Math.max(...pitches)]).toEqual(close([0.9, 1.1], 1));
    expect(new Set(played.map(({ duration }) => duration)).size).toBe(3);
    expect(played.filter(({ duration }, i) => duration === played[i - 1]?.duration)).toEqual([]);
  });

  testInChromium('one-shots leave no node behind', async () => {
    const result = await run((api) => api.playOneShots(1000));
    expect(result.made).toBeGreaterThan(4000);
    expect(result).toMatchObject({ played: 1000, feedingBus: 0, left: 0, voices: 0 });
  });

  test('bad arguments are refused by name, and play nothing', async () => {
    const { messages, voices } = await run(({ createAudio, tone }) => {
      const audio = createAudio({ context: new OfflineAudioContext(2, 128, 48000) });
      const bad = [{ volume: NaN }, { pitch: -1 }, { distance: 0 }, { at: [1, 2, 3] }, { loopStart: 5 }];
      bad.push({ at: { x: 1, y: 0, z: 0 }, cone: { innerAngle: 1 } });
      const calls = [...bad.map((options) => () => audio.play(tone(), options)), () => audio.play(audio.load(tone()))];
      const messages = calls.map((call) => {
        try {
          return call();
        } catch (error) {
          return `${error.code} ${error.message.split(' ')[0]}`;
        }
      });
      audio.update(0);
      return { messages, voices: audio.stats.voices };
    });
    expect(messages).toEqual([
      ...['volume', 'pitch', 'distance', 'at', 'loopStart', 'cone.direction'].map((name) => `BAD_OPTION ${name}`),
      'BAD_CLIP There',
    ]);
    expect(voices).toBe(0);
  });
}
