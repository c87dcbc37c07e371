import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { GroupFacts } from '../../src/analyses/columns/values';
import { type Declaration, type DesignName, designOf, isNoisy } from '../../src/options/declaration';
import { bareName, hasPrivatizedHeader } from '../../src/table/names';
import { NumberField, ParsedField, PERCENTAGE, POSITIVE_NUMBER, readList } from '../fields';
import { useFacts } from '../state';
import { type Choice, Select } from '../toolkit';
import { DESIGN_CHOICES, DesignFields, outcomeOf } from './design-fields';

type Form = 'plain' | 'epsilon' | 'truthProbability' | DesignName;

const FORMS: Choice<Form>[] = [
  ['plain', 'true values'],
  ['epsilon', 'randomized, at an ε'],
  ['truthProbability', 'randomized, and true so often'],
  ...DESIGN_CHOICES,
];

function formOf(group: Declaration & Pick<GroupFacts, 'looksPrivatized'>): Form | null {
  if (isNoisy(group))
    return designOf(group) ?? (group.epsilon === undefined ? 'truthProbability' : 'epsilon');
  return !group.plain && group.looksPrivatized ? null : 'plain';
}

export function PrivatizationFields({ group, columns }: { group: GroupFacts; columns: string[] }): VNode {
  const [{ privatized: saved }, change] = useFacts(columns, group.name);
  // A declaration that is refused is in force all the same, and is mended here.
  const declared = saved ? { looksPrivatized: group.looksPrivatized, ...saved } : group;
  const inForce = formOf(isNoisy(declared) || declared.plain ? declared : group);
  // ε is never guessed, so a form whose figure is unknown is only asked about, and the old one stays in force.
  const [asked, setAsked] = useState<Form>();
  const [draft, setDraft] = useState<Declaration>();
  const earlier = useRef<Declaration>({});
  if (isNoisy(group)) earlier.current = group;

  const declare = (declaration?: Declaration): void => {
    setAsked(undefined);
    setDraft(undefined);
    change({ privatized: declaration ?? null });
  };
  const { categories } = draft ?? saved ?? earlier.current;
  /** The values of a column of bit strings are not its answers. */
  const answersOf = (declaration: Declaration): string[] =>
    declaration.categories?.map(String) ??
    group.bits ??
    (designOf(declaration) === 'unary'
      ? []
      : group.values.filter((value) => !group.refusals.includes(value)));
  const propose = (declaration: Declaration): void => {
    const answers = answersOf(declaration);
    if (designOf(declaration) && !(answers.length > 1 && outcomeOf(declaration, answers).isSound))
      setDraft(declaration);
    else declare(declaration);
  };
  const choose = (form: Form | null): void => {
    setDraft(undefined);
    if (form === 'plain' || form === null) declare({ plain: true });
    else if (form !== 'epsilon' && form !== 'truthProbability')
      setDraft(form === 'matrix' ? { matrix: [], categories } : { design: form, categories });
    else if (form === 'epsilon' && hasPrivatizedHeader(group.name)) declare();
    else if (earlier.current[form] === undefined) setAsked(form);
    else declare({ [form]: earlier.current[form], categories: earlier.current.categories });
  };
  const shown = draft ?? (asked ? undefined : saved);
  const design = shown && designOf(shown);
  const form = design ?? asked ?? inForce;
  return (
    <>
      <Select<Form | null>
        label={`The values of ${bareName(group.name)} are`}
        value={design ?? inForce}
        choices={FORMS}
        onChange={choose}
      />
      {(form === 'epsilon' || form === 'truthProbability') && (
        <NumberField
          label={form === 'epsilon' ? 'ε' : 'True reports (%)'}
          value={saved?.[form] ?? group[form]}
          kind={form === 'epsilon' ? POSITIVE_NUMBER : PERCENTAGE}
          onChange={(value) => declare({ [form]: value ?? undefined, categories })}
        />
      )}
      {design && <DesignFields design={design} draft={shown} answers={answersOf(shown)} onChange={propose} />}
      {asked && !draft && <span role="status">Nothing changes until you enter it.</span>}
      {(isNoisy(group) || isNoisy(declared) || design) && !group.bits && (
        <ParsedField
          label={
            design === 'unary' ? 'The answers, in the order of the bits' : 'Answers that people could give'
          }
          text={categories?.join(', ') ?? ''}
          placeholder="those found"
          expected="at least two, with commas between"
          parse={(text) => [readList(text)].find(({ length }) => length > 1)}
          onChange={(list) => propose({ ...(draft ?? saved), categories: list ?? undefined })}
        />
      )}
    </>
  );
}
