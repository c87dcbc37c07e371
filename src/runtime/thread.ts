// What a team's other threads run: see common/parallel.ts.
import { serve } from '../common/parallel';
import { growShards } from '../models/learners/trees/shards';

serve([growShards]);
