import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { fixture, workbook } from '../support/formats';
import { exportAs, photograph, press, savedSettings, shows } from './support/panels';
import { sharedVsCode } from './support/suite';

/** The fixture's applicants, whose ids are past 2^53. */
const people = (count) =>
  workbook([
    ['applicant', 'race'],
    ...Array.from({ length: count }, (_, row) => [
      String(2n ** 53n + BigInt(row)),
      row < 12 ? 'early' : 'late',
    ]),
  ]);

const code = sharedVsCode({
  files: {
    'scores.parquet': { copy: fixture('pandas.parquet') },
    'scores.fairness.json': '{ "version": 1, "threshold": 0.5, "group": "race" }',
    'people.xlsx': people(20),
  },
});

it('audits a Parquet file joined to a workbook, and follows the workbook', async () => {
  await code.explorerMenu('scores.parquet', 'Audit group fairness');
  const panel = await code.panel('auditor');
  await shows(panel, 'There is no column "race"');
  await press(panel, 'Join another file');
  await press(panel, 'Choose the file…');
  await code.saveAs('people.xlsx');
  await press(panel, 'Match by "applicant"');
  await shows(panel, 'people.xlsx has no match by "applicant" for 4 of 24 rows');
  await shows(panel, 'early');
  await expect.poll(savedSettings(code, 'scores')).toMatchObject({ join: 'people.xlsx', on: 'applicant' });
  await photograph(code, 'joined');

  writeFileSync(join(code.folder, 'people.xlsx'), people(22));
  await shows(panel, 'for 2 of 24 rows');

  await exportAs(panel, 'Report…');
  // In so small a table, some figures rest on under five people.
  await code.pick('Leave out individuals’ rows');
  await code.saveAs('people.xlsx', { overwrite: true });
  await expect.poll(code.toasts).toContainEqual(expect.stringContaining('people.xlsx is an input'));
  // VS Code logs every error that it shows.
  expect(code.consoleErrors.splice(0)).toEqual([expect.stringContaining('is an input')]);
});
