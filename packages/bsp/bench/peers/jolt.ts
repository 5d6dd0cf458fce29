import initJolt from 'jolt-physics';
import type { Vector3 } from 'three';
import { BALL_RADIUS, BOUNCE, GRAVITY, HEIGHT, RADIUS, SECONDS, STEP_HEIGHT } from '../workload';
import type { Balls, Level, Throw, Walkers } from '../workload';

const Jolt = await initJolt();
const [STILL, MOVING] = [0, 1];
const UNTURNED = new Jolt.Quat(0, 0, 0, 1);

function createJoltLevel({ positions, indices }: Level['mesh']) {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(STILL, MOVING);
  pairs.EnableCollision(MOVING, MOVING);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [STILL, MOVING]) layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  const settings = new Jolt.JoltSettings();
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
  const jolt = new Jolt.JoltInterface(settings);
  const system = jolt.GetPhysicsSystem();
  system.SetGravity(new Jolt.Vec3(GRAVITY.x, GRAVITY.y, GRAVITY.z));

  const [vertices, triangles] = [new Jolt.VertexList(), new Jolt.IndexedTriangleList()];
  const [vertex, triangle] = [new Jolt.Float3(0, 0, 0), new Jolt.IndexedTriangle()];
  vertices.reserve(positions.length / 3);
  triangles.reserve(indices.length / 3);
  for (let i = 0; i < positions.length; i += 3) {
    [vertex.x, vertex.y, vertex.z] = positions.subarray(i, i + 3);
    vertices.push_back(vertex);
  }
  for (let i = 0; i < indices.length; i += 3) {
    for (let corner = 0; corner < 3; corner++) triangle.set_mIdx(corner, indices[i + corner]);
    triangles.push_back(triangle);
  }
  const mesh = new Jolt.MeshShapeSettings(vertices, triangles, new Jolt.PhysicsMaterialList());
  const result = mesh.Create();
  const level = new Jolt.BodyCreationSettings(
    result.Get(),
    new Jolt.RVec3(0, 0, 0),
    UNTURNED,
    Jolt.EMotionType_Static,
    STILL,
  );
  system.GetBodyInterface().CreateAndAddBody(level, Jolt.EActivation_DontActivate);
  result.Clear();
  for (const each of [vertices, triangles, mesh, level]) Jolt.destroy(each);
  return { jolt, system };
}

export function createJoltWalkers({ mesh }: Level, feet: Vector3[], isCrowd: boolean): Walkers {
  const { jolt, system } = createJoltLevel(mesh);
  const settings = new Jolt.CharacterVirtualSettings();
  settings.mShape = new Jolt.CapsuleShape(HEIGHT / 2 - RADIUS, RADIUS);
  settings.mMaxSlopeAngle = Math.PI / 4;
  settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), HEIGHT / 2 - RADIUS);
  // Inner bodies are found through the broad phase. Jolt's other way for characters to meet tests every pair.
  if (isCrowd) Object.assign(settings, { mInnerBodyShape: settings.mShape, mInnerBodyLayer: MOVING });
  const starts = feet.map(({ x, y, z }) => new Jolt.RVec3(x, y + HEIGHT / 2, z));
  const characters = starts.map((start) => new Jolt.CharacterVirtual(settings, start, UNTURNED, system));
  system.OptimizeBroadPhase();
  const update = new Jolt.ExtendedUpdateSettings();
  update.mStickToFloorStepDown = new Jolt.Vec3(0, -STEP_HEIGHT, 0);
  update.mWalkStairsStepUp = new Jolt.Vec3(0, STEP_HEIGHT, 0);
  const broad = new Jolt.DefaultBroadPhaseLayerFilter(jolt.GetObjectVsBroadPhaseLayerFilter(), MOVING);
  const narrow = new Jolt.DefaultObjectLayerFilter(jolt.GetObjectLayerPairFilter(), MOVING);
  const [bodies, shapes, memory] = [new Jolt.BodyFilter(), new Jolt.ShapeFilter(), jolt.GetTempAllocator()];
  const [velocity, gravity] = [new Jolt.Vec3(), new Jolt.Vec3(GRAVITY.x, GRAVITY.y, GRAVITY.z)];
  return {
    reset: (i) => characters[i].SetPosition(starts[i]),
    move(i, { x, y, z }) {
      velocity.Set(x / SECONDS, y / SECONDS, z / SECONDS);
      characters[i].SetLinearVelocity(velocity);
      characters[i].ExtendedUpdate(SECONDS, gravity, update, broad, narrow, bodies, shapes, memory);
    },
    where: (i) => [characters[i].GetPosition().GetX(), characters[i].GetPosition().GetZ()],
    dispose: () => [...characters, jolt].forEach((each) => Jolt.destroy(each)),
  };
}

export function createJoltBalls({ mesh }: Level, throws: Throw[]): Balls {
  const { jolt, system } = createJoltLevel(mesh);
  const physics = system.GetPhysicsSettings();
  physics.mNumVelocitySteps = 2;
  physics.mNumPositionSteps = 1;
  system.SetPhysicsSettings(physics);
  const shape = new Jolt.SphereShape(BALL_RADIUS);
  for (const { position, velocity } of throws) {
    const ball = new Jolt.BodyCreationSettings(
      shape,
      new Jolt.RVec3(...position.toArray()),
      UNTURNED,
      Jolt.EMotionType_Dynamic,
      MOVING,
    );
    Object.assign(ball, {
      mLinearVelocity: new Jolt.Vec3(...velocity.toArray()),
      mFriction: 0,
      mRestitution: BOUNCE,
      mLinearDamping: 0,
    });
    system.GetBodyInterface().CreateAndAddBody(ball, Jolt.EActivation_Activate);
  }
  system.OptimizeBroadPhase();
  return { step: () => jolt.Step(SECONDS, 1), dispose: () => Jolt.destroy(jolt) };
}
