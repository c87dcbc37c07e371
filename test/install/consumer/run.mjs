import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { learn, predict, UserError } from 'fair-audit';
import { imported } from './imports.mjs';
import { reported, required } from './requires.cjs';

const require = createRequire(import.meta.url);
const [path, table, model] = process.argv.slice(2);
// The reader that refuses this is loaded on demand.
const refusal = await require('fair-audit')
  .verify(new Uint8Array())
  .catch((error) => error);

const errorOf = async (train, out) =>
  (await train(path, { group: 'sex', tolerance: 0.01, out })).candidates[1].error;

await predict(table, { model, out: 'by-import.csv' });
await require('fair-audit').predict(table, { model, out: 'by-require.csv' });

console.log(
  JSON.stringify({
    imported: await imported(path),
    required: await required(readFileSync(path)),
    isOneClass: require('fair-audit').UserError === UserError && refusal instanceof UserError,
    reported,
    errors: [
      await errorOf(learn, 'imported.json'),
      await errorOf(require('fair-audit').learn, 'required.json'),
    ],
    subpaths: [require('fair-audit/package.json').name, require('fair-audit/dist/settings.schema.json').type],
  }),
);
