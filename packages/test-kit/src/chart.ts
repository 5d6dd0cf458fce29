import type { Table } from './table';

const COLOURS = ['#e8590c', '#74869b', '#a9b7c6', '#4b5a6b', '#cdd6e0', '#8f9a78'];
const WIDTH = 680;
const BAR = 13;
const LEFT = 200;
const LONGEST_BAR = 300;

const escape = (text: unknown): string => String(text).replace(/[<&]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A group of bars for each row. Rows differ a thousandfold, so each has its own scale, and every bar its number. */
export function drawChart({ columns, rows }: Table, chart: NonNullable<Table['chart']>): string {
  const missing = chart.columns.find((name) => !columns.includes(name));
  if (missing) throw new Error(`The chart names a column, "${missing}", that the table lacks.`);
  const parts = [
    `<text x="12" y="20" fill="#667">${chart.better === 'lower' ? 'Shorter' : 'Longer'} is better. Each group has its own scale.</text>`,
  ];
  let y = 34;
  for (const row of rows) {
    const values = chart.columns.map((name) => row[columns.indexOf(name)]);
    const largest = Math.max(...values.filter((value) => typeof value === 'number'), 1e-12);
    const label = String(row[0]);
    const squeeze = label.length > 30 ? ` textLength="${LEFT - 20}" lengthAdjust="spacingAndGlyphs"` : '';
    parts.push(
      `<text x="${LEFT - 8}" y="${y + 10}" text-anchor="end" font-weight="bold"${squeeze}>${escape(label)}</text>`,
    );
    values.forEach((value, i) => {
      if (typeof value !== 'number') return;
      const length = Math.max(1, Math.round((LONGEST_BAR * value) / largest));
      parts.push(
        `<rect x="${LEFT}" y="${y}" width="${length}" height="${BAR - 2}" fill="${COLOURS[i % COLOURS.length]}"/>`,
        `<text x="${LEFT + length + 5}" y="${y + 10}">${value.toLocaleString('en')} <tspan fill="#667">${escape(chart.columns[i])}</tspan></text>`,
      );
      y += BAR;
    });
    y += 9;
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${y + 4}" font-family="sans-serif" font-size="11" fill="#223">
<rect width="100%" height="100%" rx="8" fill="#f7f7f4"/>
${parts.join('\n')}
</svg>
`;
}
