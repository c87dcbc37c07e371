// The build, and the library's types, which take longer than all the rest and which only an installed package needs.
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import './build.mjs';
import { fromRoot } from './root.mjs';

const types = await rollup({
  input: fromRoot('src', 'index.ts'),
  // The library's types refer to these packages' types, which are copied in since a user need not have them.
  plugins: [dts({ includeExternal: ['valibot', 'hyparquet'] })],
});
await types.write({ file: fromRoot('dist', 'index.d.ts') });

const kitTypes = await rollup({ input: fromRoot('src', 'collect', 'index.ts'), plugins: [dts()] });
for (const name of ['index.d.ts', 'index.d.mts'])
  await kitTypes.write({ file: fromRoot('dist', 'collect', name) });
