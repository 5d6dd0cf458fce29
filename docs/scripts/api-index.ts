import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listPackages, type Entry } from '@engine/test-kit/packages';

/** What each entry is for. The site does not build while one is missing. */
const PURPOSES: Record<string, string> = {
  bsp: 'Cast rays at a level, move characters through it, and run a world of moving bodies.',
  'bsp/babylon': "Build collision from Babylon's meshes, and move a mesh or a camera as a character.",
  'bsp/three': 'The same for three.js.',
  visibility: 'Work out what can be seen from where, in each frame or ahead of time.',
  'visibility/babylon': 'Stop a Babylon scene drawing what is hidden, in one call.',
  'visibility/three': 'The same for three.js.',
  'visibility/node': 'Keep baked visibility in files on disk.',
  'render-babylon': 'Everything in the two entries below.',
  'render-babylon/shadows': 'Give a Babylon scene shadows from all its lights.',
  'render-babylon/shell': 'Start a game: the loop, input, a chase camera, a sky and particles.',
  audio: 'Play 3D sounds and music through a mixer.',
  'audio/acoustics': "Make sound go round corners and ring in rooms, from a level's triangles.",
  'audio/babylon': "Make the listener follow Babylon's camera, and sounds follow its meshes.",
  'audio/three': 'The same for three.js.',
  'ase-loader': "Read and write 3ds Max's ASE files as plain data.",
  'ase-loader/3ds': 'Read `.3ds` files.',
  'ase-loader/x': 'Read DirectX `.x` files.',
  'ase-loader/level': 'Read any of those files as a level, in the form that `readLevel` gives.',
  'ase-loader/babylon': 'Show and animate those models in Babylon.',
  'ase-loader/gltf': 'Convert those models to glTF.',
  'sand-heightspan': 'Simulate sand, snow and mud that can be trodden, dug and poured.',
  'sand-heightspan/babylon': 'Draw a field in Babylon, and let meshes press into it.',
  'sand-heightspan/babylon-lean': 'The same with a material of your own, which keeps PBR code out of your download.',
  'sand-heightspan/three': 'The same for three.js.',
  math: 'Vectors, matrices, planes, polygons and meshes, and the error that every package throws.',
  'math/check': 'Check arguments, with errors that name the cause.',
  'math/file': 'Save and open binary files that notice damage, and decode text.',
  'math/images': 'Tell image types apart, and decode KTX2 and TGA, which browsers cannot read.',
  'math/levels': 'Read a level from a glTF or OBJ file as plain meshes.',
  'math/node': 'Read a level from disk, and write the output of a command safely.',
  'math/worker': 'Start a worker in Node or in a page, and call it.',
};

const INTRODUCTION = `# API reference

These pages list everything that each package exports. An *entry* is a path that you can import, and each has its own page. If you are new to a package, start with its guide.`;

interface SidebarItem {
  text: string;
  link?: string;
  items?: SidebarItem[];
}

function describeEntry(sidebar: SidebarItem[], { specifier }: Entry): string {
  const name = specifier.slice('@engine/'.length);
  if (!PURPOSES[name]) throw new Error(`docs/scripts/api-index.ts does not say what ${specifier} is for.`);
  const [root, subpath] = name.split('/');
  const parent = sidebar.find(({ text }) => text === root);
  const page = subpath ? parent?.items?.find(({ text }) => text === subpath) : parent;
  return `| [\`${specifier}\`](${page?.link}) | ${PURPOSES[name]} |`;
}

/** The first page of the API reference, whose other pages are in `folder`. */
export function apiIndex(folder: string): string {
  const sidebar: SidebarItem[] = JSON.parse(readFileSync(join(folder, 'typedoc-sidebar.json'), 'utf8'));
  const order = Object.keys(PURPOSES).map((name) => `@engine/${name}`);
  const packages = listPackages().sort((a, b) => order.indexOf(a.manifest.name) - order.indexOf(b.manifest.name));
  const sections = packages.map(({ name, entries }) => {
    const rows = entries.toSorted((a, b) => order.indexOf(a.specifier) - order.indexOf(b.specifier));
    const table = ['| entry | use it to |', '| - | - |', ...rows.map((entry) => describeEntry(sidebar, entry))];
    return `## ${name}\n\n[Read the guide](../guide/${name}.md).\n\n${table.join('\n')}`;
  });
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}
