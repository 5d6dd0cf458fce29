import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Application, Converter, ReflectionKind, type TypeDocOptions } from 'typedoc';
import { listPackages } from '@engine/test-kit/packages';
import { REPOSITORY } from '@engine/test-kit/paths';
import { apiIndex } from './api-index';

/** The last word of a type's name, such as `box` for `BoxLike`; `options` for any type that has no plain name. */
function nameAfter(type: string): string {
  return /([A-Z][a-z]+)\d?(Like)?$/.exec(type)?.[1].toLowerCase() ?? 'options';
}

/** Writes a page for each entry of each package. An undocumented or unexported name, or a dead link, is an error. */
export async function writeApiPages(): Promise<void> {
  // A name is described where it is first met, so an entry that only gathers others comes after them.
  const entries = listPackages().flatMap((each) =>
    each.name === 'render-babylon' ? each.entries.toReversed() : each.entries,
  );
  const out = join(REPOSITORY, 'docs/api');
  rmSync(out, { recursive: true, force: true });
  const options: TypeDocOptions & Record<string, unknown> = {
    name: 'API',
    plugin: ['typedoc-plugin-markdown', 'typedoc-vitepress-theme'],
    entryPoints: entries.map(({ source }) => source.replaceAll('\\', '/')),
    tsconfig: join(REPOSITORY, 'docs/tsconfig.api.json'),
    out,
    docsRoot: join(REPOSITORY, 'docs'),
    readme: 'none',
    router: 'module',
    groupOrder: ['Functions', 'Classes', 'Variables', '*'],
    tableColumnSettings: { hideModifiers: true, hideInherited: true },
    logLevel: 'Warn',
    skipErrorChecking: true, // The type checker has its own step.
    disableSources: true,
    excludeExternals: true,
    hidePageHeader: true,
    hideBreadcrumbs: true,
    useCodeBlocks: true,
    parametersFormat: 'table',
    interfacePropertiesFormat: 'table',
    classPropertiesFormat: 'table',
    validation: { notDocumented: true, notExported: true, invalidLink: true },
  };
  const app = await Application.bootstrapWithPlugins(options, []);
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, (context) => {
    for (const module of context.project.children ?? []) {
      const file = context.getSymbolFromReflection(module)?.declarations?.[0].getSourceFile().fileName;
      module.name =
        entries.find(({ source }) => source === join(file ?? ''))?.specifier.slice('@engine/'.length) ?? module.name;
    }
    // A destructured parameter has no name in the source, so it is named after its type.
    for (const parameter of context.project.getReflectionsByKind(ReflectionKind.Parameter)) {
      if (parameter.name === '__namedParameters' && parameter.isParameter())
        parameter.name = nameAfter(String(parameter.type));
    }
  });
  const project = await app.convert();
  if (project) {
    app.validate(project);
    await app.generateOutputs(project);
    writeFileSync(join(out, 'index.md'), apiIndex(out));
  }
  if (app.logger.hasErrors() || app.logger.hasWarnings())
    throw new Error('The API reference has the faults listed above.');
}
