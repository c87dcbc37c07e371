import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { grouped, plural } from '../../src/common/words';
import { lookUpField } from '../../src/table/names';
import { underscored } from '../../src/models/imported/matching';
import { ParsedField } from '../fields';
import { Word } from '../sentence';
import { useSession } from '../state';
import { Button, namedChoices } from '../toolkit';
import { useJob } from '../use-job';
import { useLibraryClasses, useOutline } from './use-model';

/** More are pasted, since nobody would choose each. */
const MOST_CHOSEN = 60;

/** Which column each input of a library's model is. Those in `absent` are known to fit none. */
export function InputsControl({ absent = [] }: { absent?: string[] }): VNode | null {
  const { settings, change } = useSession();
  const outline = useOutline();
  const columns = useJob('auditRoles', {}).latest?.columns;
  if (!outline || outline.isOwn || !columns) return null;
  const { inputs: count, names } = outline;
  const columnOf = (name: string): string =>
    columns[lookUpField({ names: columns }, name)] ??
    columns.find((column) => underscored(column) === underscored(name)) ??
    name;
  const inForce = (settings.inputs ?? names).map((name) =>
    absent.includes(name) ? undefined : columnOf(name),
  );
  return (
    <div role="group" aria-label="The model’s inputs">
      {count <= MOST_CHOSEN && (
        <OrderedChoices
          key={JSON.stringify([count, inForce])}
          titles={Array.from({ length: count }, (_, at) => names[at] ?? `Input ${at + 1}`)}
          verb="is"
          values={columns}
          inForce={inForce}
          onChange={(inputs) => change({ inputs })}
        />
      )}
      <div class="controls">
        <ParsedField
          label={`${count <= MOST_CHOSEN ? 'Or paste' : 'Paste'} its ${plural(count, 'column')}, in the order of training`}
          text=""
          size={40}
          placeholder="as print(list(X.columns)) gives them"
          expected={`${grouped(count)} names, with commas between them`}
          parse={(text) => [namesIn(text)].find(({ length }) => length === count)}
          onChange={(inputs) => change({ inputs })}
        />
        {settings.inputs && names.length > 0 && (
          <Button onClick={() => change({ inputs: null })}>Match them by name</Button>
        )}
      </div>
    </div>
  );
}

/** A header line, or a list as Python or JSON prints it. */
export function namesIn(text: string): string[] {
  const items = text
    .trim()
    .replace(/^\[(.*)\]$/s, '$1')
    .matchAll(/\s*(?:'([^']*)'|"([^"]*)"|([^,\t]+))/g);
  return [...items].map(([, ...spellings]) => spellings.join('').trim()).filter(Boolean);
}

/** Which value of the label each class of a library's model stands for. */
export function ClassesControl(): VNode | null {
  const { settings, change } = useSession();
  const count = useLibraryClasses();
  const roles = useJob('auditRoles', {}).latest;
  if (!count || !roles) return null;
  const inForce = settings.classes?.map(String) ?? roles.modelClasses ?? [];
  const values = roles.label?.values ?? [];
  return (
    <div role="group" aria-label="The model’s classes">
      {values.length >= count && count <= MOST_CHOSEN ? (
        <OrderedChoices
          key={JSON.stringify([count, inForce])}
          titles={Array.from({ length: count }, (_, at) => `Class ${at}`)}
          verb="stands for"
          {...{ values, inForce }}
          onChange={(classes) => change({ classes })}
        />
      ) : (
        <div class="controls">
          <ParsedField
            label={`What its ${count} classes stand for, in order`}
            text={inForce.join(', ')}
            size={40}
            placeholder={count === 2 ? 'refused, approved' : undefined}
            expected={`${count} names, with commas between them`}
            parse={(text) => [namesIn(text)].find(({ length }) => length === count)}
            onChange={(classes) => change({ classes })}
          />
        </div>
      )}
    </div>
  );
}

interface OrderProps {
  titles: string[];
  verb: string;
  values: string[];
  inForce: (string | undefined)[];
  onChange(values: string[]): void;
}

/** A different value for each place. It is saved once it is whole, and taking another place's value swaps the two. */
function OrderedChoices({ titles, verb, values, inForce, onChange }: OrderProps): VNode {
  const [draft, setDraft] = useState(titles.map((_, at) => inForce[at]));
  const choose = (place: number, value?: string): void => {
    const next = draft.map((own, at) => (at === place ? value : own === value ? draft[place] : own));
    setDraft(next);
    if (next.every((each) => each !== undefined)) onChange(next);
  };
  return (
    <ol class="matches">
      {titles.map((title, at) => (
        <li>
          {title} {verb}{' '}
          <Word
            label={`${title} ${verb}`}
            value={draft[at]}
            choices={namedChoices(values)}
            onChange={(value) => choose(at, value)}
          />
        </li>
      ))}
    </ol>
  );
}
