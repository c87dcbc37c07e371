/** These endings say that a file is a model. Those that cannot be read get the lines that export them. */
export const MODEL_ENDINGS = ['onnx', 'pkl', 'pickle', 'joblib', 'ubj'];
/** These serve for much else, so only a file's first bytes tell. */
export const SHARED_ENDINGS = ['json', 'txt', 'lgb', 'model'];

export const hasEnding = (path: string, endings: string[]): boolean =>
  endings.some((ending) => path.toLowerCase().endsWith(`.${ending}`));

export const mayBeModelName = (path: string): boolean =>
  hasEnding(path, [...MODEL_ENDINGS, ...SHARED_ENDINGS]);

/** Whether a file starts as LightGBM's text, XGBoost's JSON or one of our own models or questionnaires does. */
export function startsLikeModel(head: string): boolean {
  return /^(tree\r?\nversion=|\s*\{\s*("learner"\s*:\s*\{|"format"\s*:\s*"fair-audit-(model|questionnaire)"))/.test(
    head,
  );
}

/** A classifier lists what it answers and asks, and may have any name. */
export function looksLikeClassifier(path: string, head: string): boolean {
  return /classifier\.json$/i.test(path) || (/^\s*\{/.test(head) && /"(answers|asks)"\s*:\s*\[/.test(head));
}

const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** How many of a model's inputs a table's header or first record names. Libraries respell spaces and dashes. */
export function inputsNamedIn(head: string, inputs: string[]): number {
  const first = /^\s*[[{]/.test(head) ? head.split('}', 1)[0] : head.split(/[\r\n]/, 1)[0];
  const names = new Set(first.split(/[,;:|\t]/).map(plain));
  // A dummy is named after its column and a value.
  const stemsOf = (input: string): string[] => [
    input,
    ...[...input.matchAll(/_/g)].map(({ index }) => input.slice(0, index)),
  ];
  return inputs.filter((input) => stemsOf(input).some((stem) => plain(stem) !== '' && names.has(plain(stem))))
    .length;
}
