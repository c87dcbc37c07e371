import { flags } from '../../options/flags';
import * as is from '../../options/kinds';
import { option } from '../../options/option';
import { givenModelFlags } from '../given-model';
import { SELECTION_FLAGS } from '../selection';
import { REGISTER_FLAGS } from './register/register';

export const OWN_OPTIONS = {
  ...SELECTION_FLAGS,
  ...REGISTER_FLAGS,
  out: option(is.NEW_FILE, '<file>', 'write the minimized table to a new file'),
  ...flags('verbatim'),
};

export const OPTIONS = {
  ...OWN_OPTIONS,
  ...givenModelFlags('say which inputs this model needs: LightGBM, XGBoost, ONNX or ours'),
};

export const MODEL_OPTIONS = { ...OPTIONS, model: { ...OPTIONS.model, isRequired: true } } as const;
