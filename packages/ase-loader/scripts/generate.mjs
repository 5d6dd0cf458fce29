import { compileKernel } from '../../../scripts/compile-kernel.mjs';

await compileKernel('kernel', {
  flags: '--converge --initialMemory 16',
  inlined: {
    'arrays.ts': /^(?=export function )/gm,
    'shapes.ts': /^(?=export function )/gm,
    'words.ts':
      /^(?=function |export function (findToken|startsWith|passKeyword|findSpaces|findNextToken|readIndex))/gm,
    'rows.ts': /^(?=function read(Row|Numbers))/gm,
    'usual-rows.ts': /^(?=function (?!fillTable))/gm,
    'triangle.ts': /^(?=export function )/gm,
    'file-normals.ts': /^(?=function turn\()/gm,
    'mesh.ts': /^(?=function rowsMatch)/gm,
  },
});
