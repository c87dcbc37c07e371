import { answer, load } from './duckdb.mjs';

answer({ rows: await load() });
