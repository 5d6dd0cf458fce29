/** The formats that this package reads. */
export type Format = 'ase' | '3ds' | 'x';

function headOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, 512));
}

/** Tells the format from a file's first bytes, whatever its name. */
export function detectFormat(bytes: Uint8Array): Format | undefined {
  const head = headOf(bytes);
  // Without zeros and a byte order mark, UTF-16 reads like ASCII.
  const text = head.replaceAll('\0', '');
  if (/^\W{0,8}xof \d/.test(text)) return 'x';
  if (/^(MM|=\xc2)/.test(head) && bytes.length >= 6 && !head.startsWith('MM\0*')) return '3ds';
  if (/\*(3DSMAX_ASCIIEXPORT|SCENE|MATERIAL_LIST|GEOMOBJECT)\b/i.test(text)) return 'ase';
  return undefined;
}

const READERS: Record<Format, string> = {
  ase: 'an ASE file. Read it with parseAse from @engine/ase-loader',
  '3ds': 'a 3DS file. Read it with parse3ds from @engine/ase-loader/3ds',
  x: 'a DirectX file. Read it with parseX from @engine/ase-loader/x',
};

const LOOKALIKES: [RegExp, string][] = [
  [/^ASEF/, 'an Adobe Swatch Exchange file: colour swatches, not a model. Open it in Illustrator or Photoshop'],
  [/^[^]{4}\xe0\xa5/, 'an Aseprite sprite: pixel art, not a model. Open it in Aseprite'],
  [/^\xd0\xcf/, 'a compound document, such as a .max scene. Open it in 3ds Max and export it as ASCII Scene Export'],
  [/^(PK[^A-Za-z]|.\x8b)/, 'an archive. Unpack it first'],
  [/^glTF/, 'a GLB file. Load it with a glTF loader'],
  [/^\s*<(!doctype|html)/i, 'a web page, which servers send in place of a missing file. Check the URL'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer. Run "git lfs pull" to get the file'],
  [/^[^\n]{1,260}\.(ase|3ds|x)$/i, "the name of a file. Pass the file's content"],
];

/** Says what a file is and what to do with it, where it is of a kind that is often taken for `expected`. */
export function describeOtherFile(bytes: Uint8Array, expected?: Format): string | undefined {
  if (bytes.length === 0) return 'The file is empty. Export or download it again.';
  const head = headOf(bytes);
  const lookalike = LOOKALIKES.find(([pattern]) => pattern.test(head));
  if (lookalike) return `This is ${lookalike[1]}.`;
  const format = detectFormat(bytes);
  return format && format !== expected ? `This is ${READERS[format]}.` : undefined;
}
