import { wantsBins } from '../../cohort/features/bins';
import { cached } from '../../common/cache';
import { type Question, unlessRefused } from '../../common/errors';
import { grouped } from '../../common/words';
import { filled, holdsScores } from '../../roles/outcome-values';
import { MOST_CLASSES } from '../../roles/ranking';
import { type Categories, sorted } from '../../table/values/categories';
import { peopleByValue } from '../../table/values/value-counts';
import { tableJob } from '../analysis';
import columnsCommand from './index';
import type { ColumnResult } from './result';
import { histogramOf, loadDespiteSettings } from './values';

const MOST_BARS = 8;
const MOST_NAMED = 3;

export interface ColumnOverview extends Partial<ColumnResult> {
  name: string;
  /** The shares of its commonest values, or of equal steps through its numbers. */
  bars: number[];
  /** "White, Black, +3" or "12,000 to 190,000". It names rare values too, so it is for the panel alone. */
  sample?: string;
  distinct?: number;
  /** Its values, where they could be an outcome's classes. */
  classes?: string[];
  hasManyNumbers?: boolean;
  mayBeProtected: boolean;
}

export interface Overview {
  columns: ColumnOverview[];
  offers: Question[];
}

/** The rows of the Columns view. Where the settings are at fault it lists the columns without their roles. */
export const overview = tableJob(async (context): Promise<Overview> => {
  const found = await unlessRefused(() => columnsCommand.run(context));
  const columns = await loadDespiteSettings(context, context.frame.names);
  const offers = found?.questions.filter(({ isOffer }) => isOffer) ?? [];
  const offered = offers.flatMap((offer) =>
    isOfRow(offer) && offer.about === 'protected' ? offer.candidates : [],
  );
  return {
    columns: columns.map((column) => ({
      ...found?.columns[column.field],
      name: column.name,
      mayBeProtected: offered.includes(column.name),
      ...pictureOf(unlessRefused(() => column.outcomes())),
    })),
    offers: offers.filter((offer) => !isOfRow(offer)),
  };
}, columnsCommand.options);

/** A column's own row asks whether it is protected, and which of its values is good. */
const isOfRow = ({ about, answers }: Question): boolean =>
  about === 'favourable' ||
  (about === 'protected' && answers.every(({ settings }) => 'protected' in settings));

type Picture = Pick<ColumnOverview, 'bars' | 'sample' | 'distinct' | 'classes' | 'hasManyNumbers'>;

function pictureOf(column?: Categories): Picture {
  if (!column) return { bars: [] };
  return cached(column, 'picture', '', () => {
    const values = filled(column);
    const distinct = values.length;
    const classes = distinct <= MOST_CLASSES && !holdsScores(column) ? sorted(values) : undefined;
    if (column.numbers && distinct > 2) {
      const { least, most, bars } = histogramOf(column);
      const ends = [least, most].map((end) => column.values[column.numbers!.indexOf(end)]);
      const sample = ends.map(readable).join(' to ');
      return {
        classes,
        distinct,
        sample,
        hasManyNumbers: wantsBins(column),
        bars: bars.map(({ share }) => share),
      };
    }
    const rows = peopleByValue(column);
    const commonest = [...rows.keys()]
      .filter((at) => column.values[at] !== '')
      .sort((a, b) => rows[b] - rows[a])
      .slice(0, MOST_BARS);
    const named = commonest
      .slice(0, distinct > MOST_NAMED ? MOST_NAMED - 1 : undefined)
      .map((at) => column.values[at]);
    const sample = [
      ...named,
      ...(distinct > named.length ? [`+${grouped(distinct - named.length)}`] : []),
    ].join(', ');
    return { classes, distinct, sample, bars: commonest.map((at) => rows[at] / column.column.codes.length) };
  });
}

/** As it is written, with any unit, but for long plain numbers. A year keeps its four digits together. */
function readable(written: string): string {
  const number = Number(written);
  if (written.length <= 4 || !Number.isFinite(number) || /^0\d/.test(written)) return written;
  return Math.abs(number) >= 1000 ? grouped(Math.round(number)) : String(Number(number.toPrecision(3)));
}
