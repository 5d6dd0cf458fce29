import type { Random } from '@engine/math';
import { mix, shade, type Rgb } from '../color';
import { createNoise } from './noise';
import { Relief, SIZE, type StampArea } from './relief';

function scatter(random: Random, halfLength: number, halfWidth: number): StampArea {
  return { x: random() * SIZE, y: random() * SIZE, angle: random() * 2 * Math.PI, halfLength, halfWidth };
}

/** Layers of pointed leaves, which are darker the deeper they lie. */
export function hedge(random: Random): Relief {
  const clumps = createNoise(random, 6);
  const relief = new Relief(() => ({ color: [0.06, 0.15, 0.08], height: -4 }));
  for (let i = 0; i < 5200; i++) {
    const size = 11 + random() * 7;
    const at = scatter(random, size, size * 0.55);
    const outness = random() * 0.6 + clumps(at.x, at.y) * 0.55 - 0.1;
    const color = mix([0.08, 0.24, 0.13], mix([0.3, 0.56, 0.2], [0.47, 0.65, 0.2], random()), outness ** 2 * 1.25);
    const roll = (random() - 0.5) * 7;
    relief.stamp(at, (along, across) => {
      const width = (1 - along * along) * (1 - 0.3 * along);
      if (Math.abs(across) > width) return null;
      const fold = across > 0 ? 1.08 : 0.92;
      return {
        color: shade(color, fold * (1 + 0.14 * along)),
        height: outness * 15 + along * 3 + across * roll + Math.abs(across) * 1.5,
      };
    });
  }
  return relief;
}

/** Short mown blades, with a few daisies. */
export function grass(random: Random): Relief {
  const patches = createNoise(random, 5);
  const relief = new Relief(() => ({ color: [0.26, 0.42, 0.16], height: 0 }));
  for (let i = 0; i < 30000; i++) {
    const at = scatter(random, 5 + random() * 6, 1.5);
    const color = mix([0.33, 0.54, 0.2], [0.56, 0.72, 0.29], random() * 0.5 + patches(at.x, at.y) * 0.5);
    const lift = random() * 2.5;
    relief.stamp(at, (along, across) =>
      Math.abs(across) > 0.7 - 0.4 * along ? null : { color: shade(color, 1 + 0.1 * along), height: 1 + lift + along },
    );
  }
  for (let i = 0; i < 9; i++) {
    relief.stamp(scatter(random, 4.5, 4.5), (u, v) => {
      const radius = Math.hypot(u, v);
      if (radius > 0.78 + 0.22 * Math.cos(5 * Math.atan2(v, u))) return null;
      return { color: radius < 0.36 ? [0.96, 0.8, 0.24] : [0.93, 0.94, 0.88], height: 5 };
    });
  }
  return relief;
}

/** Pale pebbles trodden into sandy earth. */
export function gravel(random: Random): Relief {
  const patches = createNoise(random, 4);
  const earth = (x: number, y: number): Rgb => mix([0.66, 0.58, 0.44], [0.78, 0.7, 0.55], patches(x, y));
  const relief = new Relief((x, y) => ({ color: shade(earth(x, y), 0.96 + random() * 0.08), height: 0 }));
  for (let i = 0; i < 7000; i++) {
    const size = 2 + random() ** 4 * 6;
    const at = scatter(random, size, size * (0.6 + random() * 0.3));
    const color = mix(earth(at.x, at.y), mix([0.56, 0.54, 0.52], [0.94, 0.88, 0.76], random()), 0.65);
    relief.stamp(at, (u, v) => {
      const dome = 1 - u * u - v * v;
      return dome < 0 ? null : { color, height: Math.sqrt(dome) * size * 0.55 };
    });
  }
  return relief;
}
