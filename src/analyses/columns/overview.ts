import { wantsBins } from '../../cohort/features/bins';
import { cached } from '../../common/cache';
import { type Question, unlessRefused } from '../../common/errors';
import { filled, holdsScores } from '../../roles/outcome-values';
import { MOST_CLASSES } from '../../roles/ranking';
import { type Categories, sorted } from '../../table/values/categories';
import { tableJob } from '../analysis';
import columnsCommand from './index';
import type { ColumnResult } from './result';
import { histogramOf, loadDespiteSettings, rowsOfEachValue } from './values';

const MOST_BARS = 8;

export interface ColumnOverview extends Partial<ColumnResult> {
  name: string;
  /** The shares of its commonest values, or of equal steps through its numbers. */
  bars: number[];
  /** Its values, where they could be an outcome's classes. */
  classes?: string[];
  hasManyNumbers?: boolean;
}

export interface Overview {
  columns: ColumnOverview[];
  offers: Question[];
}

/** The rows of the Columns view. Where the settings are at fault it lists the columns without their roles. */
export const overview = tableJob(async (context): Promise<Overview> => {
  const found = await unlessRefused(() => columnsCommand.run(context));
  const columns = await loadDespiteSettings(context, context.frame.names);
  return {
    columns: columns.map((column) => ({
      ...found?.columns[column.field],
      name: column.name,
      ...pictureOf(unlessRefused(() => column.outcomes())),
    })),
    // An outcome's own row asks which of its values is good.
    offers: found?.questions.filter(({ isOffer, about }) => isOffer && about !== 'favourable') ?? [],
  };
}, columnsCommand.options);

function pictureOf(column?: Categories): Pick<ColumnOverview, 'bars' | 'classes' | 'hasManyNumbers'> {
  if (!column) return { bars: [] };
  return cached(column, 'picture', '', () => {
    const values = filled(column);
    const classes = values.length <= MOST_CLASSES && !holdsScores(column) ? sorted(values) : undefined;
    if (column.numbers && values.length > 2)
      return {
        classes,
        hasManyNumbers: wantsBins(column),
        bars: histogramOf(column).bars.map(({ share }) => share),
      };
    const rows = rowsOfEachValue(column).filter((_, at) => column.values[at] !== '');
    const commonest = [...rows.sort().reverse().subarray(0, MOST_BARS)];
    return { classes, bars: commonest.map((count) => count / column.column.codes.length) };
  });
}
