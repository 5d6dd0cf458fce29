// Draws each scene of the table, and compares Babylon's pixels with rays cast at what the reader says is there.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { SCENES } from '@engine/test-kit/scenes';
import { BACK, FRONT, SceneWatcher } from '../src/babylon';

const SIZE = 64;
const EYES = [new Vector3(3, 4, -11), new Vector3(-5, -3, 10)];
const [EMPTY, SOLID, SEE_THROUGH, UNSURE] = ['empty', 'solid', 'see-through', 'unsure'];

const engine = new Engine(Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE }), false);

/** What each pixel is, from how it looks before black and before white. */
async function look(scene) {
  const pictures = [];
  for (const shade of [0, 1]) {
    scene.clearColor = new Color4(shade, shade, shade, 1);
    scene.render();
    pictures.push(await engine.readPixels(0, 0, SIZE, SIZE));
  }
  return Array.from({ length: SIZE * SIZE }, (_, i) => {
    const difference = pictures[1][4 * i] - pictures[0][4 * i];
    return difference === 0 ? SOLID : difference === 255 ? EMPTY : SEE_THROUGH;
  });
}

function listFaces(watcher) {
  return watcher.meshes
    .filter((drawn) => drawn.isShown && drawn.source)
    .flatMap((drawn) =>
      Array.from({ length: drawn.copyCount }, (_, copy) => {
        const matrix = Matrix.FromArray(drawn.matrices, 16 * copy);
        const corner = (vertex) =>
          Vector3.TransformCoordinates(Vector3.FromArray(drawn.source.positions, 3 * vertex), matrix);
        return drawn.source.parts.flatMap((part) =>
          Array.from({ length: part.triangles.length / 3 }, (_, i) => {
            const [a, b, c] = Array.from(part.triangles.subarray(3 * i, 3 * i + 3), corner);
            const normal = b
              .subtract(a)
              .cross(c.subtract(a))
              .scale(drawn.isMirrored(copy) ? -1 : 1);
            return { corners: [a, b, c], normal, part, sides: drawn.sidesOf(part, copy) };
          }),
        );
      }).flat(),
    );
}

function predict(faces, eye, direction) {
  const met = faces.filter(({ corners, normal, part, sides }) => {
    const slope = normal.dot(direction);
    if (!(sides & (slope < 0 ? FRONT : BACK))) return false;
    const point = eye.add(direction.scale(normal.dot(corners[0].subtract(eye)) / slope));
    const turns = corners.map((a, i) =>
      Math.sign(corners[(i + 1) % 3].subtract(a).cross(point.subtract(a)).dot(normal)),
    );
    if (turns.includes(1) && turns.includes(-1)) return false;
    const planes = Array.from({ length: part.clipPlaneCount }, (_, i) => part.clipPlanes.subarray(4 * i));
    return planes.every(([x, y, z, offset]) => x * point.x + y * point.y + z * point.z <= offset);
  });
  const kinds = met.map(({ part }) => {
    if (part.isAlphaTested || part.mayDiscard || part.isWireframe) return UNSURE;
    return part.isBlended || part.transmits ? SEE_THROUGH : part.isOpaque || part.clipPlaneCount > 0 ? SOLID : UNSURE;
  });
  return [SOLID, UNSURE, SEE_THROUGH].find((kind) => kinds.includes(kind)) ?? EMPTY;
}

export async function compare(name, rightHanded) {
  const scene = Object.assign(new Scene(engine), { useRightHandedSystem: rightHanded });
  new HemisphericLight('sky', Vector3.Up(), scene).intensity = 0.3;
  const camera = new FreeCamera('eye', Vector3.Zero(), scene);
  const watcher = new SceneWatcher(scene);
  scene.onBeforeActiveMeshesEvaluationObservable.add(() => watcher.update(camera));
  SCENES[name].build(scene);
  await scene.whenReadyAsync(true);
  const tally = { wrong: 0, agreed: 0, unsureAndSolid: 0, unsureAndEmpty: 0 };
  for (const eye of EYES) {
    camera.position.copyFrom(eye);
    camera.setTarget(Vector3.Zero());
    scene.render();
    await scene.whenReadyAsync(true);
    const seen = await look(scene);
    const faces = listFaces(watcher);
    const unproject = Matrix.Invert(camera.getTransformationMatrix());
    const predicted = seen.map((_, i) => {
      const onScreen = new Vector3((2 * (i % SIZE) + 1) / SIZE - 1, (2 * Math.floor(i / SIZE) + 1) / SIZE - 1, 0);
      return predict(faces, eye, Vector3.TransformCoordinates(onScreen, unproject).subtract(eye));
    });
    predicted.forEach((kind, i) => {
      // A pixel on an edge may fall either way, and so may one of a line or a point.
      const around = [-1, 1, -SIZE, SIZE].map((step) => i + step);
      if (kind === UNSURE) tally[seen[i] === EMPTY ? 'unsureAndEmpty' : 'unsureAndSolid']++;
      else if (kind === seen[i]) tally.agreed += +(kind !== EMPTY);
      else if (around.every((at) => predicted[at] === kind) && around.filter((at) => seen[at] === seen[i]).length > 2)
        tally.wrong++;
    });
  }
  const sources = watcher.meshes.flatMap(({ source }) => source ?? []);
  const isUnknown = sources.some(({ isOnGpuOnly, parts }) => isOnGpuOnly || parts.some((part) => part.mayMoveVertices));
  scene.dispose();
  return { ...tally, isUnknown };
}
