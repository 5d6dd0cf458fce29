import type { Vec3Like } from '@engine/math';
import { checkPoint } from '../arguments';
import type { Character } from '../character/character';
import { move, walker } from '../character/move-character';
import { slide } from '../character/slide';
import { Vector } from '../vector';
import type { LinkedBody } from './body';
import type { Scene } from './scene';

/** Where a character was left standing, in the world's space and in that of the body under it. */
class Ride {
  body: LinkedBody | undefined = undefined;
  readonly inWorld = new Vector();
  readonly onBody = new Vector();
}

const carry = new Vector();

/** Moves characters among the bodies of one world, and remembers what each stands on. */
export class Riders {
  private readonly rides = new WeakMap<Character, Ride>();

  constructor(private readonly scene: Scene) {}

  move(character: Character, displacement: Vec3Like, self: LinkedBody | undefined): LinkedBody | undefined {
    const { scene } = this;
    const { position } = character;
    checkPoint('displacement', displacement);
    let ride = this.rides.get(character);
    if (!ride) this.rides.set(character, (ride = new Ride()));
    walker.load(scene.without(self), character);
    const { body, inWorld, onBody } = ride;
    const wasTeleported = position.x !== inWorld.x || position.y !== inWorld.y || position.z !== inWorld.z;
    if (body?.home && !wasTeleported) {
      body.frame.turn(carry.copy(onBody)).add(body.position).subtract(inWorld);
      // The body has already moved, and may be anywhere along the way.
      scene.carrier = body;
      slide(walker, carry);
      scene.carrier = undefined;
    }
    move(displacement);
    walker.store(character);
    const ground = (ride.body = walker.grounded ? (walker.groundOwner as LinkedBody | undefined) : undefined);
    inWorld.take(position);
    ground?.frame.turnBack(onBody.take(position).subtract(ground.position));
    if (self) {
      self.position.copy(walker.centre);
      scene.leaves.update(self);
    }
    return ground;
  }
}
