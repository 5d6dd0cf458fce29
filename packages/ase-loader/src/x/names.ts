import type { XObject } from './tree';

/** A file's objects by their names, to which a reference such as `{ Wood }` leads. */
export class NamedObjects {
  private readonly objects = new Map<string, XObject>();

  constructor(root: XObject) {
    const add = (object: XObject): void => {
      const key = `${object.type} ${object.name}`;
      if (object.name && !this.objects.has(key)) this.objects.set(key, object);
      object.children.forEach(add);
    };
    add(root);
  }

  /** An object itself, or what it refers to. Objects of different types can share a name, so the likeliest comes first. */
  resolve(object: XObject, ...types: string[]): XObject | undefined {
    if (object.type !== '') return object;
    return types.map((type) => this.objects.get(`${type} ${object.name}`)).find((found) => found !== undefined);
  }
}
