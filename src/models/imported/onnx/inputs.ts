import { grouped, quoted } from '../../../common/words';
import type { LibraryInput } from '../library-model';
import { asWritten, type Constant, type ElementType, type Graph, isFloat } from './graph';
import type { Refusals } from './refusals';
import { type Use, usesOf } from './uses';

const MOST_COLUMNS = 10_000;
const MOST_FIXED_CELLS = 10_000_000;

/** What exporters and their manuals call a model's only input. */
const MADE_UP_NAME = /^(x|(float_|double_)?inputs?([_.]?\d+)?|features|onnx::.*)$/i;
/** How skl2onnx writes a missing value that an encoder was trained on. */
const MISSING_TEXTS = ['nan', '', 'None'];

const TOO_GREAT = { float32: 2 ** 128 - 2 ** 103, float64: Infinity, int32: 2 ** 31, int64: 2 ** 63 };

/** One of the graph's inputs, which takes `width` of the model's, from `first` on. */
export interface Feed {
  name: string;
  type: ElementType;
  first: number;
  width: number;
  isMatrix: boolean;
}

export interface OnnxInput extends LibraryInput {
  /** What stands for a missing text. */
  missingText?: string;
  /** The least size of a number that it cannot work with. */
  tooGreat?: number;
}

export interface Intake {
  feeds: Feed[];
  inputs: OnnxInput[];
  /** Where the graph takes exactly so many rows at a time. */
  fixedRows?: number;
}

export function intakeOf(graph: Graph, outputs: string[], refusals: Refusals): Intake {
  let columns = 0;
  const feeds = graph.inputs.map(({ name, type, shape }): Feed => {
    const [, width = 1] = shape;
    if (!type || shape.length === 0 || shape.length > 2 || width === 0)
      throw refusals.unsupported(
        `takes ${quoted(name)} in another form than rows of numbers or text, of a stated width`,
      );
    columns += width;
    return { name, type, first: columns - width, width, isMatrix: shape.length === 2 };
  });
  if (columns === 0) throw refusals.unsupported('takes no inputs');
  if (columns > MOST_COLUMNS) throw refusals.tooLarge(`takes more than ${grouped(MOST_COLUMNS)} columns`);
  const fixedRows = graph.inputs.map(({ shape }) => shape[0]).find(Boolean);
  if (fixedRows && fixedRows * columns > MOST_FIXED_CELLS)
    throw refusals.tooLarge(`takes more than ${grouped(MOST_FIXED_CELLS)} values at a time`);
  const uses = usesOf(
    graph,
    feeds.map(({ width }) => width),
    outputs,
  );
  const inputs = feeds.flatMap(({ name, type, first, width }) => {
    const isNamed = width === 1 && (feeds.length > 1 || !MADE_UP_NAME.test(name));
    return uses
      .slice(first, first + width)
      .map((use) => ({ ...(isNamed && { name }), ...inputOf(type, use) }));
  });
  return { feeds, inputs, fixedRows };
}

function inputOf(type: ElementType, use: Use): OnnxInput {
  const takes = type === 'string' ? 'text' : 'number';
  if (!use.isRead) return { takes, isRead: false };
  const encoders = use.encoders.filter(
    ({ keys }) => keys.every((key) => typeof key === 'string') === (takes === 'text'),
  );
  const strict = encoders.find(({ onUnseen }) => onUnseen === 'fails');
  const keys = (strict ?? encoders.at(0))?.keys;
  const known = keys && [...new Set([...keys, ...use.markers])];
  const refusesAbsent = (missing: Constant[number]): boolean =>
    encoders.some((each) => each.onUnseen !== 'rule' && !each.isImputed && !each.keys.includes(missing));
  const common = { takes, isRead: true, refusesUnseen: !!strict } as const;
  if (type === 'string') {
    const missingText = String(use.markers[0] ?? MISSING_TEXTS.find((text) => keys?.includes(text)) ?? '');
    const categories = known?.map(String).filter((text) => text !== '' && text !== 'nan');
    return { ...common, categories, missingText, refusesMissing: refusesAbsent(missingText) };
  }
  if (type === 'bool')
    return {
      ...common,
      codes: [0, 1],
      tooGreat: 2,
      isWhole: true,
      refusesMissing: true,
      refusesUnseen: true,
    };
  return {
    ...common,
    codes: known
      ?.map(Number)
      .filter(isFloat(type) ? Number.isFinite : Number.isInteger)
      .map(asWritten),
    ...(use.cuts.size > 0 && { cuts: use.cuts }),
    isWhole: !isFloat(type) || use.isCut,
    tooGreat: isFloat(type) && !use.losesInfinity ? undefined : TOO_GREAT[type],
    refusesMissing: !isFloat(type) || use.losesNaN || refusesAbsent(NaN),
  };
}
