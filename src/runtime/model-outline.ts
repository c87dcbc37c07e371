import { statSync } from 'node:fs';
import { cached } from '../common/cache';
import { withFile } from './files';
import { readModel } from './model';
import { pathBeside } from './open-path';
import type { TableHandle } from './open-table';

/** What a model's file says by itself, so it is there while the model does not fit the table. */
export interface ModelOutline {
  /** Whether it was trained here, so that its file settles its columns, its classes and its cut-off. */
  isOwn: boolean;
  inputs: number;
  /** Those of its inputs, where it has them all. */
  names: string[];
  /** 0 where it gives an amount. */
  classes: number;
}

/** The model at a path, which is taken from the table's folder if there is a table. */
export const modelOutline = {
  options: {},
  async run({ handle, options }: { handle: TableHandle; options: { path: string } }): Promise<ModelOutline> {
    const path = pathBeside(options.path, handle.path);
    const stats = withFile('read', path, () => statSync(path));
    return cached(outlineOf, 'model outline', [path, stats.size, stats.mtimeMs], () => outlineOf(path));
  },
};

async function outlineOf(path: string): Promise<ModelOutline> {
  const { own, library } = await readModel(path);
  const inputs =
    own && !library
      ? ('encoding' in own.base ? own.base.encoding : [own.base]).map(({ column }) => column)
      : (own?.scorer?.inputs ?? library!.inputs.map(({ name }) => name));
  return {
    isOwn: !!own || library.library === 'Fair Audit',
    inputs: inputs.length,
    names: inputs.every((name) => name !== undefined) ? inputs : [],
    classes: own ? 2 : library.output.kind === 'chances' ? library.output.classes : 0,
  };
}
