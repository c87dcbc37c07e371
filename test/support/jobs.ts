import { EXAMPLES } from '../../src/analyses/examples';
import { cohortOf } from '../../src/cohort/read';
import { publicForm } from '../../src/common/map-messages';
import { unwatched } from '../../src/common/progress';
import { seededRandom } from '../../src/common/random';
import { underColumns } from '../../src/options/changes';
import { toTerminal } from '../../src/render/terminal';
import { runJob } from '../../src/runtime/editor-jobs';
import { fileSource } from '../../src/runtime/files';
import { CsvFrame } from '../../src/table/formats/csv/csv-frame';
import { asUtf8 } from '../../src/table/formats/decode';
import { isUtf8 } from '../../src/table/formats/encodings';
import { memorySource } from '../../src/table/formats/source';
import { asWritten } from '../../src/table/stored-columns';
import { coinFlipRows } from './samples';

/** `content` is a table's text or bytes, or `{ path }`. */
const sourceOf = (content) => (content.path ? fileSource(content.path) : memorySource(Buffer.from(content)));

export const frameOf = (content, { encoding = 'utf8', ...reading } = {}) =>
  new CsvFrame(isUtf8(encoding) ? sourceOf(content) : asUtf8(sourceOf(content), encoding), reading);
export const inputOf = (content, settings = {}) => ({
  frame: frameOf(content, settings),
  settings: underColumns(settings),
  monitor: unwatched,
});

/** A table's label and features, as the trade-off reads them. */
export const examplesOf = async (content, settings = {}, numbers = undefined) =>
  (await cohortOf(inputOf(content, settings), EXAMPLES)).withFeatures(numbers);

/** Runs one of the editor's jobs, with `settings` as the table's settings file. */
export function runInParts(job, content, settings = {}, params = {}, monitor = unwatched) {
  const open = async (reading) => ({ frame: frameOf(content, reading), source: sourceOf(content) });
  return runJob(job, { saved: underColumns(settings), open }, params, monitor);
}

/** The same, with its messages as the library gives them. */
export const run = (...job) => runInParts(...job).then(publicForm);

/** The header and every row, as text. */
export async function recordsOf(frame) {
  const columns = (await frame.load([...frame.names.keys()])).map(asWritten);
  return [
    frame.names,
    ...Array.from({ length: frame.rows }, (_, row) =>
      columns.map(({ spellings, codes }) => spellings[codes[row]]),
    ),
  ];
}

export const csv = (rows) => `${rows.map((row) => row.join(',')).join('\n')}\n`;
export const recordsCsv = (records) => csv([Object.keys(records[0]), ...records.map(Object.values)]);

export const codesOf = ({ notices }) => notices.map(({ code }) => code);
export const caveatsOf = ({ overall }) => overall.caveats.map(({ code }) => code);
export const messageOf = ({ notices }, wanted) => notices.find(({ code }) => code === wanted)?.message;

/** What the terminal shows of these blocks, on one line. */
export const unwrapped = (blocks) => toTerminal(blocks).replace(/\s+/g, ' ');

export const FOUR_ROWS = 'f1,f2,label\n0,0,-\n0,1,-\n0,3,+\n2,3,-\n';

/** Wide tables of coin flips are the hard case for the search. */
export function coinFlips(rows, features) {
  const header = [...Array.from({ length: features }, (_, at) => `c${at}`), 'y'];
  return csv([header, ...coinFlipRows(seededRandom(1), rows, features)]);
}
