import { audit, privatize, UserError, verify } from 'fair-audit';

const RECORDS = [0, 1, 2, 3, 4, 5, 6, 7].map((at) => ({
  sex: at % 2 ? 'f' : 'm',
  prediction: at % 4 < 2 ? 0 : 1,
  label: at < 4 ? 0 : 1,
}));

export async function imported(path: string) {
  const result = await verify(path, { budget: 60 });
  const verdict: 'trade-off' | 'no-trade-off' | 'undecided' = result.verdict;
  const rows: number = result.rows;
  const audited = await audit(RECORDS, { group: 'sex', criterion: 'demographic-parity' });
  const refusal = await verify('absent.csv').catch((error) => error instanceof UserError && error.code);
  return { verdict, rows, audited: audited.verdict, refusal };
}

export async function mistakes(path: string) {
  // @ts-expect-error: there is no such option.
  await audit(path, { gruop: 'sex' });
  // @ts-expect-error: there is no such criterion.
  await audit(path, { criterion: 'fairness' });
  // @ts-expect-error: `out` is required.
  await privatize(path);
  // @ts-expect-error: a list of paths gives a list.
  (await audit([path])).verdict.toString();
  // @ts-expect-error: there is no such key.
  return (await verify(path)).verdicts;
}
