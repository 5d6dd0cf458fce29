import type { Client } from 'colyseus.js';
import { createKey } from '../../src/net';
import { Reader, Writer } from '../../src/net/wire/bytes';
import { CHANNEL, DOWN, PROTOCOL, ROOM_TYPE, UP, type Hello } from '../../src/net/wire/messages';

export const message = (...numbers: number[]) =>
  numbers.reduce((writer, number) => writer.int(number), new Writer()).finish();

/** A real socket with none of the page's logic. It makes a room where it is given a request, and otherwise joins one. */
export async function connectBare(client: Client, target: string | object, hello: Partial<Hello> = {}) {
  const room = await (typeof target === 'string'
    ? client.joinById(target, { protocol: PROTOCOL })
    : client.create(ROOM_TYPE, { protocol: PROTOCOL, ...target }));
  let reason = '';
  const bare = {
    room,
    send: (bytes: Uint8Array) => room.sendBytes(CHANNEL, bytes),
    /** Gets each snapshot, after its kind. */
    onSnapshot: (() => {}) as (reader: Reader, length: number) => void,
    welcomed: new Promise<void>((resolve) => {
      room.onMessage(CHANNEL, (bytes: Uint8Array) => {
        const reader = new Reader(bytes);
        const kind = reader.int();
        if (kind === DOWN.dismissal) reason = JSON.parse(reader.text()).reason;
        else if (kind === DOWN.welcome) resolve();
        else if (kind === DOWN.snapshot) bare.onSnapshot(reader, bytes.length);
      });
    }),
    /** Settles with what it was told as it closed. */
    closed: new Promise<string>((resolve) => room.onLeave((code) => resolve(reason || `code ${code}`))),
  };
  bare.send(
    new Writer()
      .int(UP.hello)
      .text(JSON.stringify({ key: createKey(), ...hello }))
      .finish(),
  );
  return bare;
}
