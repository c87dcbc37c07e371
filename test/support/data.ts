import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..', '..');
const DATA = process.env.FAIR_AUDIT_DATA ?? join(ROOT, '..', 'shared', 'data');

/** Tests on the public datasets skip without them, except in CI, which must have them. */
export const hasData = existsSync(DATA);
if (!hasData && process.env.CI) throw new Error(`CI needs the public datasets in ${DATA}.`);

export const dataFile = (...parts) => join(DATA, ...parts);
export const sampleFile = (name) => join(ROOT, 'media', 'samples', name);
