// What a team's other threads run: see common/parallel.ts.
import { readSync } from 'node:fs';
import { serve } from '../common/parallel';
import { growShards } from '../models/learners/trees/shards';
import { partReader } from '../table/formats/csv/parts';

serve([growShards, partReader((descriptor, into, position) => readSync(descriptor, into, { position }))]);
