import { flagHint, quotedColumn, quotedValues, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import type { Column } from '../../roles/column';
import { favourableValue } from '../../roles/favourable';
import type { Roles } from '../../roles/roles';
import { valueOf } from '../../roles/sides';
import { isSameWord } from '../../roles/vocabulary';
import { UNLABELLED } from '../../stats/rates/tally';
import { type Categories, categoryAt } from '../../table/values/categories';
import type { ClassOutcomes, SeveralClasses } from '../cohort';
import type { People } from '../people/people';
import { readDecisions } from './decisions';
import { readLabel } from './label';

export function readSeveralClasses(roles: Roles, people: People, names: string[]): SeveralClasses {
  const { label: labels, settings } = roles;
  const prediction = roles.prediction!;
  const typed = roles.favourable ?? prediction.facts.favourable;
  const source = (labels ?? prediction).outcomes();
  const good = typed === undefined ? favourableValue(source) : valueOf(source, typed, 'favourable');
  const wanted = names.find((name) => good !== undefined && isSameWord(name, good));
  const withoutNoticeOfOne = <Read extends { notices: Notice[] }>(read: Read): Read => ({
    ...read,
    notices: read.notices.filter(({ code }) => code !== 'one-against-rest'),
  });

  function of(positive: string): ClassOutcomes {
    const label = labels && readLabel(labels.withFacts({ positive }), people, settings);
    const column = prediction.withFacts({ positive });
    const decisions = readDecisions(column, column.facts, { people, label, roles });
    return {
      label: label && withoutNoticeOfOne(label),
      decisions: [withoutNoticeOfOne(decisions)],
      favourable: 1,
      isFavourableKnown: wanted !== undefined,
    };
  }

  function correctness(): ClassOutcomes {
    const { label, decisions } = of(names[0]);
    const [truths, predicted] = [labels!.outcomes(), prediction.outcomes()];
    const classOf = ({ values, keyOf }: Categories): number[] =>
      values.map((value) =>
        names.findIndex((name) => keyOf(name) === keyOf(value) || isSameWord(name, value)),
      );
    const [truthAt, decisionAt] = [truths, predicted].map(classOf);
    const chances = Uint8Array.from(people.rows, (row) =>
      Number(truthAt[categoryAt(truths, row)] === decisionAt[categoryAt(predicted, row)]),
    );
    return {
      label: { ...label!, bits: label!.bits.map((bit) => (bit === UNLABELLED ? bit : 1)) },
      decisions: [{ ...decisions[0], names: ['wrong', 'right'], chances }],
      favourable: 1,
      isFavourableKnown: true,
    };
  }

  const isComparable = labels && !labels.isPrivatized && !prediction.isPrivatized;
  return { names, wanted, of, correctness: isComparable ? correctness : undefined };
}

export function classNotice({ name }: Column, { names }: SeveralClasses, hasLabel: boolean): Notice {
  const areCodes = names.every((each) => Number.isInteger(Number(each)));
  const merge = hasLabel ? '' : say`, or say which count as one decision${flagHint('predicted')}`;
  const cut = areCodes && !hasLabel ? say` If they are scores, give a cut-off${flagHint('threshold')}.` : '';
  return {
    code: 'several-classes',
    message: say`${quotedColumn(name)} holds the ${areCodes ? 'codes' : 'classes'} ${quotedValues(names, 12)}. Each is audited against the rest, and the confidence covers them all. You can pick one${flagHint('positive')}${merge}.${cut}`,
  };
}
