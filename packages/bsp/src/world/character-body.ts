import type { Character } from '../character/character';
import type { Convex } from '../shape/convex';
import type { CapsuleShape } from '../shape/shape';
import { NO_IDS } from '../space/space';
import { Vector } from '../vector';
import type { CharacterBodyOptions } from './body';
import { LinkedBody, sharedConvex } from './linked-body';

/**
 * A character's capsule in a world. A character that was never added has one too, so that doors can find it, but nothing
 * else meets that one, and it does not keep the character from being collected.
 */
export class CharacterBody extends LinkedBody {
  private readonly ownConvex: Convex;
  private readonly reference: WeakRef<Character>;
  /** Where its feet were when it was last seen. If they are elsewhere now, it has been teleported. */
  readonly feet = new Vector();
  /** How far doors have carried it since its last move. */
  readonly carried = new Vector();
  /** The body or character that it stood on, and where that was, less what doors had carried it. */
  ground: LinkedBody | undefined = undefined;
  readonly groundPosition = new Vector();
  /** Whether a door has crushed it since its last move. That is reported even if the door has already gone on. */
  wasJustCrushed = false;

  constructor(id: number, character: Character, { layer, data }: CharacterBodyOptions) {
    super(id, { shape: { kind: 'capsule', radius: 0, height: 0 }, layer, data });
    this.reference = new WeakRef(character);
    this.isCharacter = true;
    this.ownConvex = this.convex as Convex;
  }

  findCharacter(): Character | undefined {
    return this.character ?? this.reference.deref();
  }

  /** Takes the place, size and state that its character has now. */
  follow(character: Character): void {
    const { position, fittedRadius: radius, fittedHeight: height } = character;
    const { feet } = this;
    const shape = this.shape as CapsuleShape;
    this.mask = character.mask;
    this.crushedBy = character.crushedBy;
    if (this.crushedBy.length === 0) this.caughtIn = NO_IDS;
    const isResized = shape.radius !== radius || shape.height !== height;
    if (!isResized && position.x === feet.x && position.y === feet.y && position.z === feet.z) return;
    this.ground = undefined;
    feet.takePoint('position', position);
    if (isResized) {
      shape.radius = radius;
      shape.height = height;
      // One that changes size in play gets a shape of its own, so that a gradual crouch allocates nothing.
      if (!this.home) this.convex = sharedConvex(shape);
      else (this.convex = this.ownConvex).set(shape);
    }
    this.position.copy(feet).y += height / 2;
    this.relink();
  }

  /** Gives its character the place and state that a door has left it in. */
  lead(character: Character): void {
    const { feet, position } = this;
    const halfHeight = (this.shape as CapsuleShape).height / 2;
    feet.x = position.x;
    if (feet.y + halfHeight !== position.y) feet.y = position.y - halfHeight;
    feet.z = position.z;
    feet.give(character.position);
    character.crushedBy = this.crushedBy;
    if (this.crushedBy.length > 0) character.crushed = true;
  }
}
