import * as v from 'valibot';
import { cutOffNames } from '../../../cohort/outcomes/decisions';
import { UserError } from '../../../common/errors';
import { hint, say } from '../../../common/message';
import { quoted } from '../../../common/words';

const figure = v.nullable(v.number());
const rate = v.object({ size: v.number(), estimate: figure, uncorrected: figure });
const interval = v.object({ estimate: figure, low: v.number(), high: v.number() });
const pair = v.tuple([v.string(), v.string()]);

/** What a comparison needs of a reading. The first release wrote all that is not optional. */
const READING = v.object({
  basis: v.literal('groups'),
  criterion: v.string(),
  confidence: v.number(),
  rows: v.number(),
  undecided: v.optional(v.number()),
  notices: v.optional(v.array(v.object({ code: v.string() })), []),
  gap: interval,
  prediction: v.string(),
  predictionValues: pair,
  cutOff: v.nullish(v.object({ below: v.boolean() })),
  label: v.nullable(v.string()),
  labelValues: v.nullable(pair),
  groupColumns: v.array(
    v.object({ name: v.string(), epsilon: v.optional(figure), truthProbability: v.optional(figure) }),
  ),
  groups: v.array(v.object({ name: v.string(), compared: v.boolean(), size: v.optional(v.number()) })),
  criteria: v.array(
    v.object({
      criterion: v.string(),
      clearest: v.nullish(interval),
      conditions: v.optional(v.array(v.object({ rates: v.array(rate) }))),
    }),
  ),
  adjusted: v.optional(
    v.object({
      controls: v.array(v.string()),
      verdict: v.nullable(v.string()),
      clearest: v.nullable(interval),
    }),
  ),
  favourable: v.optional(v.number()),
  person: v.optional(v.string()),
  voluntary: v.nullish(
    v.object({
      nonReporters: v.number(),
      worstCase: v.object({ gap: v.object({ least: figure, most: figure }) }),
    }),
  ),
  weighting: v.optional(v.object({ column: v.string(), effectiveRows: v.optional(v.number()) })),
  caveats: v.optional(v.array(v.object({ code: v.string(), effect: v.string(), message: v.string() })), []),
});
const AUDIT = v.object({ ...READING.entries, otherReadings: v.optional(v.array(READING), []) });

export type SavedReading = v.InferOutput<typeof READING>;

/** Release 0.1.0 saved a cut-off only as the names of its two sides, of which one begins with it. */
function withCutOff(reading: SavedReading): SavedReading {
  if (reading.cutOff !== undefined) return reading;
  const names = reading.predictionValues;
  const candidates = names.map((name, side) => ({ threshold: parseFloat(name), below: side === 0 }));
  const cutOff = candidates.find((each) => String(cutOffNames(each)) === String(names));
  return { ...reading, cutOff };
}

export function parseBaseline(text: string, name: string): SavedReading[] {
  const refuse = (problem: string): UserError =>
    new UserError(
      'bad-baseline',
      `The baseline ${quoted(name)} ${problem}.`,
      say`Choose the saved JSON of one audit of groups${hint('audit --json')}.`,
    );
  let value;
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    throw refuse('is not JSON');
  }
  if (Array.isArray(value)) throw refuse('is a list, as the audit of several files is');
  if (value?.basis === 'shares') throw refuse('has only bounds from known shares, and no gap');
  const { success, output, issues } = v.safeParse(AUDIT, value, { abortEarly: true });
  if (success) return [output, ...output.otherReadings].map(withCutOff);
  throw refuse(`is not a saved audit: ${quoted(v.getDotPath(issues[0]) ?? 'basis')} is missing or wrong`);
}
