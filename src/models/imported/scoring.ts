import { wholePart } from '../../cohort/people/parts';
import { UserError } from '../../common/errors';
import { type Monitor, unwatched } from '../../common/progress';
import type { TableInput } from '../../roles/column';
import { type Scored, withOutput } from '../../table/compose/model-frame';
import type { Frame } from '../../table/frame';
import { lookUpField, MODEL_OUTPUT } from '../../table/names';
import { amountsOf, type Inputs, readInputs } from './inputs';
import { BLOCK_ROWS, type InputValue, type LibraryModel, scoresPerRow } from './library-model';
import { matchInputs } from './matching';

/** A library's model, matched to a table. */
export interface Scoring {
  model: LibraryModel;
  /** The table with the model's output. */
  frame: Frame;
  /** A column's name for each input, with a dummy's value after it. */
  listed: string[];
  /** The fields on which a score may depend. */
  read: number[];
  /** Once that output is loaded. */
  inputs(): Inputs;
  scores(
    rows: Uint32Array,
    fills?: ReadonlyMap<number, InputValue>,
    monitor?: Monitor,
  ): Promise<Float64Array>;
}

export interface Imported {
  model: LibraryModel;
  /** Its file's. */
  name: string;
  listed?: string[];
  /** Whether a model of our own reads its output, and decides. */
  isMended?: boolean;
}

export function scoringOf(table: Omit<TableInput, 'monitor'>, imported: Imported): Scoring {
  const { model, name, listed, isMended } = imported;
  const { output } = model;
  if (lookUpField(table.frame, MODEL_OUTPUT) >= 0)
    throw new UserError(
      'shared-role',
      `The table has a column named "${MODEL_OUTPUT}", as the model’s own is.`,
      'Rename it.',
    );
  const matches = matchInputs(model, name, table.frame, listed);
  const amounts = amountsOf(model, matches, table.frame);
  const width = scoresPerRow(output);
  let ready: { inputs: Inputs; scorer: Awaited<ReturnType<LibraryModel['scorerOf']>> };

  const scores: Scoring['scores'] = async (rows, fills, monitor) => {
    const all = new Float64Array(rows.length * width);
    for (let from = 0; from < rows.length; from += BLOCK_ROWS) {
      monitor?.({ stage: 'Applying the model', fraction: from / rows.length });
      all.set(await ready.scorer(rows.subarray(from, from + BLOCK_ROWS), fills), from * width);
    }
    const odd = all.findIndex((score) => !Number.isFinite(score));
    if (odd < 0) return all;
    const place = table.frame.placeOf(rows[Math.floor(odd / width)]);
    throw new UserError(
      'bad-value',
      `${name} gives no score for this row.`,
      'Correct the row, or remove it.',
      place,
    );
  };

  async function scoreEveryone(monitor: Monitor = unwatched): Promise<Scored> {
    const inputs = await readInputs({ ...table, monitor }, model, matches, amounts);
    ready = { inputs, scorer: await model.scorerOf(inputs.columns) };
    const all = await scores(wholePart(table.frame.rows).rows, undefined, monitor);
    return { scores: all, width, notices: inputs.notices };
  }

  const fieldsOf = (some: typeof matches): number[] => [...new Set(some.map(({ field }) => field))];
  const about = {
    name,
    inputs: fieldsOf(matches),
    read: fieldsOf(matches.filter((_, at) => model.inputs[at].isRead)),
    amounts,
    classes: output.kind === 'chances' ? output.classes : 0,
    ...(output.kind === 'chances' && {
      names: output.names,
      label: output.label === undefined ? undefined : lookUpField(table.frame, output.label),
      checksum: output.checksum && {
        fields: output.checksum.columns.map((column) => lookUpField(table.frame, column)),
        value: output.checksum.value,
      },
      cutOff: output.cutOff,
      hasOwnRule: output.hasOwnRule,
      isSettled: output.isSettled,
    }),
  };
  return {
    model,
    frame: withOutput(table.frame, scoreEveryone, isMended ? undefined : about),
    listed: matches.map(({ field, dummyOf }) => [table.frame.names[field], dummyOf ?? []].flat().join('_')),
    read: about.read,
    inputs: () => ready.inputs,
    scores,
  };
}
