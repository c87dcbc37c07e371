import { UserError } from '../../common/errors';
import { codeLines, say } from '../../common/message';
import { looksLikeOnnx } from './onnx/sniff';

export type ModelFormat = 'own' | 'questionnaire' | 'lightgbm' | 'xgboost' | 'onnx';

const EXPORT_CODE = `model.booster_.save_model("model.txt")  # LightGBM
model.save_model("model.json")  # XGBoost

# A scikit-learn Pipeline, trained on the DataFrame X
from skl2onnx import to_onnx
numbers = X.select_dtypes(["number", "bool"])
row = X[:1].astype({c: "float32" if c in numbers else object for c in X})
# For an estimator by itself: row = X[:1].to_numpy("float32")
with open("model.onnx", "wb") as file:
    file.write(to_onnx(model, row).SerializeToString())`;

/** Opening a pickle runs whatever code it holds. */
const PICKLE_NAME = /\.(pkl|pickle|joblib|sav|dill|cloudpickle|pt|pth)(\.\w+)?$/i;

/** A database may have put its keys in another order. */
const isQuestionnaire = (head: string, bytes: Uint8Array): boolean =>
  [head, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)].some((text) =>
    text.includes('"fair-audit-questionnaire"'),
  );

/** By its first bytes, whatever its name. Other JSON is read as ours, which says what is wrong with it. */
export function formatOf(bytes: Uint8Array, name: string): ModelFormat {
  const head = String.fromCharCode(...bytes.subarray(0, 200)).replace(
    /^(\xEF\xBB\xBF|\xFF\xFE|\xFE\xFF)|\0/g,
    '',
  );
  const refuse = (what: string, code = EXPORT_CODE): never => {
    throw new UserError(
      'unsupported-model',
      `${name} is ${what}.`,
      say`Export it from Python, and choose the new file:${codeLines(code)}`,
    );
  };
  if (looksLikeOnnx(bytes)) return 'onnx';
  if (/^\s*tree\s/.test(head)) return 'lightgbm';
  if (/^\{[LlIiU]/.test(head) || head.startsWith('binf'))
    refuse('in a binary format of XGBoost, which is not read', 'model.save_model("model.json")');
  // A dump is not the model, which the library's own reader says.
  if (/^\s*\{\s*"name"\s*:\s*"tree"/.test(head)) return 'lightgbm';
  if (/^\s*(booster\[0\]|\[\s*["{]|\{\s*("learner"|"Config"|"version"\s*:\s*\[))/.test(head))
    return 'xgboost';
  if (/^\s*\{/.test(head)) return isQuestionnaire(head, bytes) ? 'questionnaire' : 'own';
  if ((bytes[0] === 0x80 && bytes[1] <= 5) || PICKLE_NAME.test(name))
    refuse('a pickle, which can run any code, so it is never opened');
  throw new UserError(
    'bad-model',
    `${name} is damaged, or is no model’s file.`,
    'Choose LightGBM’s text file, XGBoost’s JSON, an ONNX file, or a model that was trained here.',
  );
}
