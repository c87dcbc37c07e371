import { textOf } from '../../src/common/message';
import { describe, expect, it } from 'vitest';
import { codesOf, csv, examplesOf, frameOf } from '../support/jobs';

const valuesOf = ({ categories, codes }) => Array.from(codes, (code) => categories[code]);
const column = (values) => csv([['x', 'y'], ...values.map((value, row) => [`"${value}"`, row % 2])]);
const read = async (values, settings?) => valuesOf((await examplesOf(column(values), settings)).features[0]);

describe('the label', () => {
  it.each([
    ['a,Target,b', 'Target'],
    ['x,y,class', 'class'],
    ['a,b,c', 'c'],
  ])('of %s is %s', async (header, label) => {
    const examples = await examplesOf(`${header}\n1,2,3\n4,5,6\n`);
    expect(examples.label.name).toBe(label);
    expect(codesOf(examples)).toContain('label-guessed');
  });

  it('is not one of the features that the user named', async () => {
    expect((await examplesOf('repaid,x,z\n1,2,3\n4,5,6\n', { features: ['x', 'z'] })).label.name).toBe(
      'repaid',
    );
  });

  it('is never the count column', async () => {
    expect((await examplesOf('a,b,n\n1,2,3\n4,5,6\n', { count: 'n' })).label.name).toBe('b');
  });

  it('leaves out, and counts, the people for whom it is empty', async () => {
    const examples = await examplesOf('a,y,n\n1,p,1\n2,,7\n1,q,1\n', { count: 'n' });
    expect(examples.total).toBe(2);
    expect(examples.features[0].categories).toEqual(['1']);
    expect(textOf(examples.notices.find(({ code }) => code === 'empty-label').message)).toMatch(
      /7 people.*line 3/,
    );
  });
});

describe('values', () => {
  it('are one category across outer spaces, Unicode form and case', async () => {
    expect(await read(['Café', ' cafe\u0301 ', 'Café', 'tea'])).toEqual(['Café', 'Café', 'Café', 'tea']);
    expect(codesOf(await examplesOf(column(['a', 'A'])))).toContain('case-merged');
    expect(await read(['a', 'A'], { caseSensitive: true })).toEqual(['a', 'A']);
  });

  it('are one number however it is written', async () => {
    expect(await read(['1', '1.0', '+1', '1e0', '0.10', '-0.0', '1,200.5', 'NA'])).toEqual([
      '1',
      '1',
      '1',
      '1',
      '0.1',
      '0',
      '1200.5',
      'NA',
    ]);
    expect(await read(['1,5', '1,50', '1.200,5'])).toEqual(['1.5', '1.5', '1200.5']);
  });

  it('stay apart where only a float would merge them, or where the column is not one of numbers', async () => {
    expect(new Set(await read(['9007199254740992', '9007199254740993'])).size).toBe(2);
    expect(await read(['1', '1.0', 'beta'])).toEqual(['1', '1.0', 'beta']);
  });

  it('stay as they are written where the decimal mark is in doubt', async () => {
    const text = 'x;y\n1.234;0\n2.500;1\n';
    expect(valuesOf((await examplesOf(text)).features[0])).toEqual(['1.234', '2.500']);
    expect(valuesOf((await examplesOf(text, { decimal: '.' })).features[0])).toEqual(['1.234', '2.5']);
  });

  it('count NA as a value unless it is listed as missing', async () => {
    expect(await read(['NA', '', 'ZA'])).toEqual(['NA', '', 'ZA']);
    expect(await read(['NA', '', 'ZA'], { missing: ['NA'] })).toEqual(['', '', 'ZA']);
  });
});

describe('bins', () => {
  it('are quantiles, closed on the left', async () => {
    expect(await read([1, 2, 3, 4, 5, 6], { bins: { x: 3 } })).toEqual([
      '<3',
      '<3',
      '3 to <5',
      '3 to <5',
      '>=5',
      '>=5',
    ]);
  });

  it('give a common value one of its own, and keep blanks apart', async () => {
    const zeros = Array(6).fill('0');
    expect(await read([...zeros, 1, 2, 3, 4, ''], { bins: { x: 3 } })).toEqual([
      ...zeros,
      '<3 except 0',
      '<3 except 0',
      '>=3',
      '>=3',
      '',
    ]);
  });

  it('follow given edges', async () => {
    expect(await read([17, 18, 64, 65], { bins: { x: [65, 18] } })).toEqual([
      '<18',
      '18 to <65',
      '18 to <65',
      '>=65',
    ]);
  });

  it('count people, not rows', async () => {
    const { features } = await examplesOf('x,y,n\n1,p,3\n2,q,1\n3,p,1\n4,q,1\n', {
      count: 'n',
      bins: { x: 2 },
    });
    expect(features[0].bins).toEqual({ edges: [2], own: [] });
  });

  it('rescue a measured amount from being an identifier', async () => {
    const text = csv([['x', 'a', 'y'], ...Array.from({ length: 30 }, (_, row) => [row * 1.5, 0, row % 2])]);
    expect((await examplesOf(text)).features.map(({ name }) => name)).toEqual(['a']);
    expect((await examplesOf(text, { bins: { x: 5 } })).features.map(({ name }) => name)).toEqual(['x', 'a']);
  });
});

it('a separator that stands only inside quotes is not taken for the table’s own', () => {
  expect(frameOf('c0,"c1;,"\n,";,"\n').layout.names).toEqual(['c0', 'c1;,']);
});
