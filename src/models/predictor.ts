import type { CohortNeeds } from '../cohort/cohort';
import type { GivenModel } from '../cohort/given-model';
import type { Model, SavedScorer } from './files/model';
import type { LibraryOutput } from './imported/library-model';

/** A model's file, of any kind, matched to a table. */
export type Predictor = Pick<GivenModel, 'name' | 'source'> & {
  bytes: Uint8Array;
  /** With these among its needs, a cohort's decisions are the model's, and it has a `givenModel`. */
  needs: Pick<CohortNeeds, 'model' | 'modelReads' | 'decide' | 'withOutput' | 'givenModel'>;
} & (
    | { kind: 'own'; model: Model }
    | {
        kind: 'imported';
        output: LibraryOutput;
        /** What a model that mends its score keeps of it. */
        saved(): SavedScorer;
      }
  );
