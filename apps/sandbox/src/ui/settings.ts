import { SAND_MATERIALS, type SandMaterial, type SandMaterialName } from '@engine/sand-heightspan';
import GUI from 'lil-gui';
import type { Sandbox } from '../sandbox';
import { BOX } from '../world/box';

const VIEWS = { Smooth: 'smooth', Subdivided: 'subdivided', Blocks: 'blocks', Points: 'points' };
const MATERIALS: Record<string, SandMaterialName> = {
  'Dry sand': 'drySand',
  'Wet sand': 'wetSand',
  Snow: 'snow',
  Mud: 'mud',
};
const SLIDERS = [
  { key: 'reposeDegrees', label: 'Repose, degrees', min: 10, max: 60, step: 1 },
  { key: 'cohesion', label: 'Cohesion, m', min: 0, max: 0.4, step: 0.005 },
  { key: 'compaction', label: 'Compaction', min: 0, max: 0.8, step: 0.01 },
] as const;

/** Fills the panel of views and materials. Call the result whenever the scene or its material has changed. */
export function createSettings(container: HTMLElement, sandbox: Sandbox): () => void {
  const gui = new GUI({ container, title: 'Settings' });
  const { look } = sandbox;
  const view = gui.addFolder('View');
  view
    .add(look, 'mode', VIEWS)
    .name('Surface')
    .onChange(() => sandbox.applyLook());
  const cut = view.add(look, 'cutAt', 0.05 - BOX.halfLength, BOX.halfLength - 0.05, 0.01).name('Cut at, m');
  cut.onChange(() => {
    look.cutAway = true;
    sandbox.applyLook();
  });
  view.add(sandbox, 'hasWalker').name('Walker');

  const folder = gui.addFolder('Material');
  const values = { preset: 'Custom', reposeDegrees: 0, cohesion: 0, compaction: 0 };
  // One drag of a slider is one undo step.
  let isChanging = false;
  const setMaterial = (material: SandMaterialName | Partial<SandMaterial>): void => {
    if (!isChanging) sandbox.record();
    isChanging = true;
    sandbox.world.sand.setMaterial(material);
  };
  folder.onFinishChange(() => (isChanging = false));
  folder.add(values, 'preset', MATERIALS).name('Preset').onChange(setMaterial);
  for (const { key, label, min, max, step } of SLIDERS) {
    const change = (value: number): void => setMaterial({ [key]: value });
    folder.add(values, key, min, max, step).name(label).onChange(change);
  }
  // lil-gui keeps key presses to itself, so a widget that kept the focus would mute the tools.
  gui.onFinishChange(() => container.matches(':hover') && (document.activeElement as HTMLElement | null)?.blur());

  return () => {
    const { material } = sandbox.world.sand;
    const matches = (name: SandMaterialName): boolean =>
      SLIDERS.every(({ key }) => SAND_MATERIALS[name][key] === material[key]);
    values.preset = Object.values(MATERIALS).find(matches) ?? 'Custom';
    for (const { key } of SLIDERS) values[key] = material[key];
    for (const controller of gui.controllersRecursive()) controller.updateDisplay();
  };
}
