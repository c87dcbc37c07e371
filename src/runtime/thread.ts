// What a team's other threads run: see common/parallel.ts.
import { serve } from '../common/parallel';

serve([]);
