import { type Message, quotedValue, RARE_VALUE, resting } from '../../../common/message';
import {
  type ColumnSpec,
  type Figure,
  intervalFigure,
  type Table,
  tableOf,
  unknown,
} from '../../../render/table';
import type { Interval } from '../../../stats/rates/results';
import type { Register, RegisterEntry } from './entry';
import { ADVICE, IDENTIFIERS, reasonText } from './words';

type Spec = ColumnSpec<RegisterEntry>;

/** So many columns of figures fit beside the names in a narrow panel. */
const MOST_FIGURES = 5;
const NONE = unknown('');
const NAME: Spec = ['Column', 'text', ({ column }) => column];

/** What is needed comes first, then what the table keeps for other reasons, then what can go. */
function inOrder({ register }: Register): RegisterEntry[] {
  const rank = ({ advice, reason, role }: RegisterEntry): number =>
    2 * Number(advice === 'drop') + Number(reason === role);
  return register.toSorted((a, b) => rank(a) - rank(b));
}

const whole = (caption: string, result: Register, specs: Spec[]): Table => ({
  ...tableOf(caption, inOrder(result), specs),
  isWhole: true,
});

export function adviceTable(result: Register): Table {
  return whole('What to do with each column, and what dropping it costs', result, [
    NAME,
    ['Advice', 'text', (entry) => `${ADVICE[entry.advice]}: ${reasonText(entry)}`],
    ...costSpecs(result),
  ]);
}

/** One table, or with many protected columns, as many as they need. */
export function disclosureTables(result: Register): Table[] {
  const reveals = revealSpecs(result);
  const all = [...reveals, ...SINGLING_OUT];
  if (all.length <= MOST_FIGURES) return [whole('What each column gives away', result, [NAME, ...all])];
  const parts = Array.from({ length: Math.ceil(reveals.length / MOST_FIGURES) }, (_, at) =>
    reveals.slice(at * MOST_FIGURES, (at + 1) * MOST_FIGURES),
  );
  return [
    ...parts.map((part) => whole('How well each column reveals the protected ones', result, [NAME, ...part])),
    whole('How far each column singles people out', result, [NAME, ...SINGLING_OUT]),
  ];
}

/** Every figure in one table, for a spreadsheet. */
export function registerTable(result: Register): Table {
  return tableOf('The register of columns', result.register, [
    NAME,
    ['Advice', 'text', ({ advice }) => advice],
    ['Why', 'text', reasonText],
    ['Direct identifier', 'text', ({ identifier }) => (identifier ? IDENTIFIERS[identifier] : '')],
    ['Ranges', 'text', ({ bins }) => bins?.join('; ') ?? ''],
    ...costSpecs(result, ({ fill, column }) =>
      fill ? sharedFill(column, fill, ['', { category: { name: fill, of: column } }]) : '',
    ),
    ...revealSpecs(result),
    ...SINGLING_OUT,
  ]);
}

/** A row whose constant few people hold stays in a report, without it. */
const sharedFill = (of: string, name: string, text: Message): Message =>
  resting([{ name, of }], text, RARE_VALUE);

function fillText({ column, fill, identifier, changed, reason }: RegisterEntry): Message {
  if (fill === null) return identifier && changed?.high && reason !== 'identifier' ? 'not shown' : '';
  return fill === '' ? 'missing' : sharedFill(column, fill, quotedValue(fill));
}

/** Where a column is not read at all, there is no doubt to show. */
function costFigure(cost?: Interval<number> | null): Figure {
  if (!cost) return NONE;
  return cost.low === 0 && cost.high === 0 ? 0 : intervalFigure(cost);
}

function costSpecs({ register }: Register, fill = fillText): Spec[] {
  const specs: (Spec | false)[] = register.some(({ changed }) => changed)
    ? [
        [{ title: 'Constant', meaning: 'The one value that the model is given in its place' }, 'text', fill],
        [
          { title: 'Decisions changed', meaning: 'When this column alone is replaced by its constant' },
          'share',
          ({ changed }) => costFigure(changed),
        ],
      ]
    : [
        register.some(({ loss }) => loss) && [
          {
            title: 'Accuracy lost',
            showsUnit: true,
            meaning: 'On held-out people. A negative loss is a gain.',
          },
          'points',
          ({ loss }) => costFigure(loss?.accuracy),
        ],
        register.some(({ loss }) => loss?.auc) && [
          { title: 'AUC lost', meaning: 'How much worse the held-out people are ranked' },
          'thousandths',
          ({ loss }) => costFigure(loss?.auc),
        ],
      ];
  return specs.filter((spec) => spec !== false);
}

function revealSpecs({ protectedColumns }: Register): Spec[] {
  return protectedColumns.map(({ name }) => [
    {
      title: `Reveals ${name}`,
      meaning: 'From 0%, for no more than chance, to 100%, where it tells who is in one of the groups',
    },
    'share',
    ({ reveals }) => reveals.find(({ of }) => of === name)?.strength ?? NONE,
  ]);
}

const SINGLING_OUT: Spec[] = [
  [
    { title: 'Unique alone', meaning: 'The people whose value in it is nobody else’s' },
    'share',
    ({ singlesOut }) => singlesOut?.alone ?? NONE,
  ],
  [
    {
      title: 'Makes unique',
      meaning: 'The people who are unique on the known columns with it, and not without it',
    },
    'share',
    ({ singlesOut }) => singlesOut?.adds ?? NONE,
  ],
];
