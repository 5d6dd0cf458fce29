export const RATE = 48000;
export const decibels = (ratio) => 20 * Math.log10(ratio);
export const during = (samples, from, to) => samples.subarray(Math.round(from * RATE), Math.round(to * RATE));
export const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
export const rms = (samples) => Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);

/** The amplitude of one frequency, by a windowed Fourier sum. */
export function amplitudeAt(samples, frequency) {
  let real = 0;
  let imaginary = 0;
  samples.forEach((sample, i) => {
    const windowed = sample * Math.sin((Math.PI * i) / samples.length) ** 2;
    real += windowed * Math.cos((2 * Math.PI * frequency * i) / RATE);
    imaginary += windowed * Math.sin((2 * Math.PI * frequency * i) / RATE);
  });
  return (4 * Math.hypot(real, imaginary)) / samples.length;
}

/** The frequency of each run of four cycles, from rising zero crossings, with the time of its middle. */
export function pitchTrack(samples) {
  const crossings = [];
  for (let i = 1; i < samples.length; i++) {
    if (samples[i - 1] < 0 && samples[i] >= 0) crossings.push((i - samples[i] / (samples[i] - samples[i - 1])) / RATE);
  }
  return crossings.slice(4).map((end, i) => ({ time: (crossings[i] + end) / 2, hertz: 4 / (end - crossings[i]) }));
}

/** The peak of what is above 2 kHz (eighth-order Butterworth): in a render of low tones, that is the clicks. */
export function clickPeak(samples) {
  let rest = Float64Array.from(samples);
  const k = Math.tan((Math.PI * 2000) / RATE);
  for (let pair = 0; pair < 4; pair++) {
    const damping = 2 * Math.cos((Math.PI * (2 * pair + 1)) / 16);
    const scale = 1 / (1 + k * damping + k * k);
    let [x1, x2, y1, y2] = [0, 0, 0, 0];
    rest = rest.map((x) => {
      const y = scale * (x - 2 * x1 + x2 - 2 * (k * k - 1) * y1 - (1 - k * damping + k * k) * y2);
      [x2, x1, y2, y1] = [x1, x, y1, y];
      return y;
    });
  }
  return peak(rest);
}
