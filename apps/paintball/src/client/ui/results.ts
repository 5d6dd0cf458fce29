import type { View } from '../../net';
import { awardsOf, teamOf } from '../../sim';
import type { Palette } from '../palette';
import { byId, inTeam, make } from './dom';
import { formatTotal, rankTeam, tabulateScores } from './scoreboard';

const PICTURE_WIDTH = 1080;
const LIST = new Intl.ListFormat('en-GB');

function verdictOf({ winner, me }: View): string {
  return winner < 0 ? 'A draw' : winner === teamOf(me) ? 'Victory!' : 'Defeat';
}

/** Fills in the dialog of results. */
export function fillResults(view: View, palette: Palette): void {
  const { winner, players } = view;
  const names = LIST.format(rankTeam(view, winner).map(({ name }) => name));
  byId('verdict').dataset.team = String(winner);
  byId('verdict').textContent = verdictOf(view);
  byId('winners').textContent = winner < 0 ? 'The scores are equal.' : `${palette.names[winner]} wins: ${names}.`;
  byId('final-scores').replaceChildren(...tabulateScores(view, palette));
  byId('awards').replaceChildren(
    ...awardsOf(view).map(({ title, slot, detail }) =>
      inTeam(teamOf(slot), make('li', make('strong', title), make('b', players[slot].name), make('small', detail))),
    ),
  );
}

/** A JPEG of the middle of a frame that has just been drawn, with the verdict and the totals under it. */
export function composePicture(frame: HTMLCanvasElement, view: View, palette: Palette): Promise<Blob | null> {
  const [width, band] = [PICTURE_WIDTH, 220];
  const cropped = { width: Math.min(frame.width, frame.height * 1.5), height: Math.min(frame.height, frame.width) };
  const height = Math.round((width * cropped.height) / cropped.width);
  const canvas = Object.assign(make('canvas'), { width, height: height + band });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.fillStyle = '#141a33';
  pen.fillRect(0, height, width, band);
  const [left, top] = [(frame.width - cropped.width) / 2, (frame.height - cropped.height) / 2];
  pen.drawImage(frame, left, top, cropped.width, cropped.height, 0, 0, width, height);

  const write = (text: string, x: number, y: number, size: number, color: string): void => {
    pen.font = `800 ${size}px ${getComputedStyle(document.body).fontFamily}`;
    pen.fillStyle = color;
    pen.fillText(text, x * width, height + y, 0.46 * width);
  };
  pen.textAlign = 'center';
  write(`Paintball: ${verdictOf(view)}`, 0.5, 80, 56, 'white');
  palette.names.forEach((name, team) =>
    write(`${name} ${formatTotal(view, team)}`, 0.25 + team / 2, 172, 60, palette.css[team]),
  );
  return new Promise((resolve) => canvas.toBlob(resolve, 'image/jpeg', 0.9));
}
