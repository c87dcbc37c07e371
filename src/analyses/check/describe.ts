import { listed } from '../../common/words';
import { banner, type Block, notices } from '../../render/blocks';
import { fractionAndPercent } from '../../render/formats';
import type { Phrase } from '../../render/rich-text';
import { personalTable, tableOf } from '../../render/table';
import { lineLink, setName } from '../figures';
import { type CheckedCase, firstRowsOf, type LazyCheck, type Property } from './result';

const PROMISES: Property[] = ['equalAccuracy', 'needToKnow', 'equalPrivacy'];
const PROPERTIES: Property[] = [...PROMISES, 'optimal'];
const NAMES: Record<Property, string> = {
  equalAccuracy: 'equal accuracy',
  needToKnow: 'need-to-know',
  equalPrivacy: 'equal privacy',
  optimal: 'optimality',
};

/** A case, with the link to its row. */
type Linked = CheckedCase & { link: Phrase };

const gets = ({ link, accuracy, features }: Linked): Phrase[] => [
  link,
  ` gets ${accuracy} from ${setName(features)}`,
];
const gives = ({ link, features }: Linked): Phrase[] => [link, ` gives ${setName(features)}`];
const PROOFS: Record<Property, (cases: Linked[]) => Phrase[]> = {
  equalAccuracy: ([one, other]) => [...gets(one), ', but ', ...gets(other)],
  needToKnow: ([asked, less]) => [
    ...gets(asked),
    `, and already ${less.accuracy} from ${setName(less.features)}`,
  ],
  equalPrivacy: ([one, other]) => [...gives(one), ', but ', ...gives(other)],
  optimal: ([one]) => [...gets(one), `, where ${one.phi} is possible`],
};

export function describeCheck(result: LazyCheck, mostRows?: number): Block[] {
  const { counterExamples, gamma, optimal, lines, asked, sets } = firstRowsOf(result, mostRows);
  const linked = (one: CheckedCase): Linked => ({ ...one, link: lineLink(one.line, result) });
  const broken = PROMISES.filter((promise) => !result[promise]).map((promise) => NAMES[promise]);
  return [
    banner(
      broken.length === 0 ? 'good' : 'bad',
      `This classifier ${broken.length === 0 ? 'keeps all three promises' : `breaks ${listed(broken)}`}`,
      `${gamma === null ? '' : `Everyone gets an accuracy of ${fractionAndPercent(gamma)}. `}It is ${optimal ? 'a best predictor: none does better with what it asks for' : 'not the best predictor, which the verdict is about: it could do better with what it asks for'}.`,
    ),
    ...notices(result.notices),
    tableOf('Properties', PROPERTIES, [
      ['Property', 'text', (property) => NAMES[property]],
      ['Holds', 'text', (property) => (result[property] ? '✓ Yes' : '✕ No')],
      [
        'Counter-example',
        'text',
        (name) => (result[name] ? '' : PROOFS[name](counterExamples[name].map(linked))),
      ],
    ]),
    {
      ...personalTable(
        'Its accuracy, and in brackets the best possible (Φ)',
        [
          'Row',
          'Asked for',
          ...sets.map(({ features }) => ({ title: setName(features), format: 'fraction' as const })),
        ],
        lines.map((line, at) => [
          lineLink(line, result),
          setName(asked[at]),
          ...sets.map(({ accuracy, phi }) => ({ value: accuracy[at], best: phi[at] })),
        ]),
      ),
      allRows: result.lines.length,
    },
  ];
}
