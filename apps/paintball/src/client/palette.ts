import { Color3 } from '@babylonjs/core/Maths/math.color.js';

/** Each pair differs along an axis that its players see, and in lightness too. */
const PALETTES = {
  standard: { names: ['Pink', 'Blue'], css: ['#ff3d8b', '#19b8ff'] },
  redGreen: { names: ['Gold', 'Blue'], css: ['#ffc61a', '#3d74ff'] },
  blueYellow: { names: ['Red', 'Ice'], css: ['#ff3b30', '#a8f7f2'] },
};

/** The teams' names and colours. It is changed in place, so all who hold it follow. */
export class Palette {
  names = PALETTES.standard.names;
  css = PALETTES.standard.css;
  readonly colors = this.css.map((css) => Color3.FromHexString(css));

  use(name: keyof typeof PALETTES): void {
    ({ names: this.names, css: this.css } = PALETTES[name]);
    this.css.forEach((css, team) => {
      this.colors[team].fromHexString(css);
      document.documentElement.style.setProperty(`--team-${team}`, css);
    });
  }
}
