/** The kinds of file that {@link identifyFile} tells apart: levels, models, and what people give in their place. */
export type FileKind =
  | 'glb'
  | 'gltf'
  | 'obj'
  | 'mtl'
  | 'ase'
  | '3ds'
  | 'x'
  | 'zip'
  | 'gzip'
  | 'image'
  | 'html'
  | 'xml'
  | 'fbx'
  | 'blend'
  | 'max'
  | 'git-lfs'
  | 'aseprite'
  | 'swatches'
  | 'file-name'
  | 'empty';

/** What a file turned out to be. */
export interface IdentifiedFile {
  /** Its format. */
  format: FileKind;
  /** Completes "This is …" for someone who expected another format, and says what to do with the file. */
  description: string;
}

const BYTES_EXAMINED = 1024;
const READ_AS_LEVEL = 'Read it with readLevel from @engine/math/levels';

type Signature = [format: FileKind, start: RegExp, description: string];

/** These are matched against the bytes as they are, one character for each. */
const BINARY: Signature[] = [
  ['glb', /^glTF/, `a GLB file. ${READ_AS_LEVEL}`],
  [
    'image',
    /^(\x89PNG|GIF8|\xff\xd8\xff|RIFF[^]{4}WEBP|MM\0\*|II\*\0|\xabKTX)/,
    'an image. Give the model that uses it',
  ],
  ['3ds', /^(MM|=\xc2)[^]{4}/, 'a 3DS model. Read it with parse3ds from @engine/ase-loader/3ds'],
  ['swatches', /^ASEF/, 'an Adobe Swatch Exchange file, which holds colours. Open it in Illustrator or Photoshop'],
  ['aseprite', /^[^]{4}\xe0\xa5/, 'an Aseprite sprite, which is pixel art. Open it in Aseprite'],
  ['max', /^\xd0\xcf/, 'a compound document, such as a .max scene. Open it in 3ds Max and export it'],
  ['zip', /^PK[^ -~]{2}/, 'a zip archive. Unpack it first'],
  ['gzip', /^[^ -~]\x8b/, 'a gzip archive. Unpack it first'],
  ['fbx', /^(Kaydara FBX|; FBX)/, 'an FBX file. Export it as glTF'],
  ['blend', /^BLENDER/, 'a Blender file. Export it as glTF'],
];

/** These are matched against the text, from its first word. */
const TEXT: Signature[] = [
  ['empty', /^$/, 'an empty file. Export or download it again'],
  ['x', /^xof \d/, 'a DirectX model. Read it with parseX from @engine/ase-loader/x'],
  ['html', /^<(!doctype html|html)/i, 'a web page, which servers send in place of a missing file. Check the URL'],
  ['xml', /^</, 'an XML file. Export it as glTF'],
  ['git-lfs', /^version https:\/\/git-lfs/, 'a Git LFS pointer. Run "git lfs pull" to get the file'],
  [
    'ase',
    /^(?!\{\s*")[^]*\*(3DSMAX_ASCIIEXPORT|SCENE|MATERIAL_LIST|GEOMOBJECT)\b/i,
    'an ASE scene. Read it with parseAse from @engine/ase-loader',
  ],
  ['gltf', /^\{/, `a JSON file, such as glTF. ${READ_AS_LEVEL}`],
  ['obj', /^[^\S\r\n]*([vf]\s+[-+.\d]|mtllib\s)/im, `an OBJ file. ${READ_AS_LEVEL}`],
  ['mtl', /^[^\S\r\n]*newmtl\s/m, 'a material library. Give the .obj file that lies beside it'],
  ['file-name', /^[^\n]{1,260}\.(ase|3ds|x|obj|glb|gltf)$/i, "the name of a file. Give the file's content"],
];

/**
 * Tells a level's or model's format from its first kilobyte, whatever the file is called. A string is taken as the
 * file's text. Gives `undefined` for anything unknown, and so for a text format that opens with very long comments.
 * @example if (identifyFile(bytes)?.format === 'ase') scene = parseAse(bytes);
 */
export function identifyFile(content: Uint8Array | string): IdentifiedFile | undefined {
  const start =
    typeof content === 'string'
      ? content.slice(0, BYTES_EXAMINED)
      : String.fromCharCode.apply(null, content.subarray(0, BYTES_EXAMINED) as unknown as number[]);
  // The words that are looked for are ASCII, and so is UTF-16 once its zeros and its byte order mark are gone.
  const text = start.replaceAll('\0', '').replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*/, '');
  const isUndecided = text === '' && (content.length > BYTES_EXAMINED || /^\0+$/.test(start));
  const found =
    BINARY.find(([, pattern]) => pattern.test(start)) ??
    (isUndecided ? undefined : TEXT.find(([, pattern]) => pattern.test(text)));
  return found && { format: found[0], description: found[2] };
}
