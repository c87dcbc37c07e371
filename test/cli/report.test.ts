import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import { describe, expect, it } from 'vitest';
import { version } from '../../package.json';
import { workspace } from '../support/cli';
import { counted, EXAMPLE_COUNTS } from '../support/decisions';

const MARKUP = '</title><img src=x onerror=alert(1)>|[a](b)';
const DECISIONS = counted([
  ...EXAMPLE_COUNTS.map(([group, ...rest]) => [group === 'a' ? MARKUP : group, ...rest]),
  ['b', 1, '', 3],
]);
const PEOPLE = 'town,y\nSecretville,0\nSecretville,0\nSecretville,1\nElsewhere,1\nElsewhere,1\n';

function reportOf(name, table, ...args) {
  const { cli, path } = workspace({ 't.csv': table });
  const { status, stdout } = cli(args[0], 't.csv', ...args.slice(1), '--report', name);
  expect(status).toBe(0);
  return { cli, stdout, text: readFileSync(path(name), 'utf8') };
}

describe('a report', () => {
  it('in HTML leads with the finding, holds its plots and provenance, and runs and loads nothing', () => {
    const { text, cli, stdout } = reportOf(
      'r.html',
      DECISIONS,
      'audit',
      '--count',
      'n',
      '--tolerance',
      '0.1',
    );
    const { document } = parseHTML(text);
    const words = document.querySelector('main').textContent;
    expect(document.querySelector('h1 + .verdict').textContent).toContain('The gap exceeds');
    expect(document.querySelectorAll('figure > svg[role=img]')).toHaveLength(2);
    expect(document.querySelectorAll('script, img, link, [src], [href]')).toHaveLength(0);
    for (const fact of [
      MARKUP,
      createHash('sha256').update(DECISIONS).digest('hex'),
      version,
      'Left out 3 people',
      'tolerance0.1the user',
      'confidence0.95the default',
    ]) {
      expect(words).toContain(fact);
    }
    expect(cli(...document.querySelector('pre').textContent.split(' ').slice(1)).stdout).toBe(stdout);
  });

  it('in Markdown keeps markup as text', () => {
    const { text } = reportOf('r.md', DECISIONS, 'audit', '--count', 'n');
    expect(text).toMatch(/^# Fair Audit report: t.csv\n\n> \*\*✕ .*\n>\n> The gap exceeds/);
    expect(text).toContain(String.raw`| \</title\>\<img src=x onerror=alert(1)\>\|\[a\](b) | 10.00% |`);
  });

  it('holds nobody’s row unless it is asked to', () => {
    expect(reportOf('r.md', PEOPLE, 'verify').text).not.toContain('Secretville');
    expect(reportOf('r.md', PEOPLE, 'verify', '--include-rows').text).toContain('Secretville');
    expect(reportOf('r.md', PEOPLE, 'phi', '--set', 'town').text).not.toContain('| Line |');
  });

  it('never takes the place of a file', () => {
    const { cli, path } = workspace({ 't.csv': PEOPLE });
    expect(cli('verify', 't.csv', '--report', 't.csv').status).toBe(2);
    expect(readFileSync(path('t.csv'), 'utf8')).toBe(PEOPLE);
  });

  it.each([
    ['./out.csv', 'name the same file'],
    ['absent/r.md', 'no such file or folder'],
  ])('at %s is refused before --out is written', (report, cause) => {
    const { cli, path } = workspace({ 't.csv': PEOPLE });
    const { status, stderr } = cli('minimize', 't.csv', '--out', 'out.csv', '--report', report);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(cause) });
    expect(readdirSync(path('.'))).toEqual(['t.csv']);
  });
});
