import type { GameAudio } from '../game-audio';
import type { Clips } from '../mixer/clips';
import type { ContextResumer } from '../mixer/context-resumer';
import { ClipTransport } from './clip-transport';
import type { Music, MusicOptions } from './music';
import { closeElement, openElement, StreamTransport } from './stream-transport';
import { Track, type Transport } from './track';

const LONGEST_GAPLESS_LOOP = 30;

/** What music needs of its mixer. */
export interface MusicHost {
  audio: GameAudio;
  resumer: ContextResumer;
  clips: Clips;
  /** The music that is open. */
  tracks: Set<Music>;
}

async function openTransport({ audio, resumer, clips }: MusicHost, url: string, loop: boolean): Promise<Transport> {
  if (!resumer.isOffline) {
    const element = await openElement(url);
    if (!loop || element.duration > LONGEST_GAPLESS_LOOP) return new StreamTransport(audio, element, resumer);
    closeElement(element);
  }
  return new ClipTransport(audio, await clips.fetch(url));
}

export async function openTrack(host: MusicHost, url: string, options: MusicOptions): Promise<Music> {
  const { loop = false, bus = 'music', priority = Infinity, ...rest } = options;
  const transport = await openTransport(host, url, loop);
  transport.loop = loop;
  const track: Music = new Track(transport, { ...rest, bus, priority }, () => host.tracks.delete(track));
  host.tracks.add(track);
  return track;
}
