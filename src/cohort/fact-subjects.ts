import { unlessRefused } from '../common/errors';
import type { Subjects } from '../options/changes';
import type { Option } from '../options/option';
import { ROLE_FACTS } from '../options/settings';
import type { Column, TableInput } from '../roles/column';
import { onlyColumnOf } from '../roles/group-role';
import type { Roles } from '../roles/roles';
import { rolesOf } from './read';

/** The columns that the facts at the top of the settings are about, as an audit reads the table. */
export async function subjectsIn(table: TableInput): Promise<Subjects> {
  if (!Object.keys(ROLE_FACTS).some((key) => key in table.settings)) return {};
  const roles = await unlessRefused(() => rolesOf(table, { prediction: 'decisions', groups: 'each' }));
  return roles ? subjectsOf(roles) : {};
}

/** What is said of an intersection, or of groups that have a column each, belongs to no one column. */
function subjectsOf(roles: Roles): Subjects {
  const { settings, label, prediction, groupings } = roles;
  const [named, score, against, by] = [settings.label, settings.score, settings.against, settings.by].map(
    (name) => (name === undefined ? undefined : unlessRefused(() => roles.find(name, 'columns'))),
  );
  const subjects = ({ about, isAboutEach }: Option): (Column | undefined)[] => {
    if (about!.includes('group'))
      return isAboutEach
        ? groupings.flatMap(({ columns }) => columns)
        : groupings.slice(0, 1).map(onlyColumnOf);
    // An audit may do without a label that training still uses.
    const holders = {
      label: [label ?? prediction, named],
      prediction: [prediction ?? score],
      against: [against],
      by: [by],
    };
    return about!.flatMap((role) => holders[role as keyof typeof holders]);
  };
  const given = Object.entries(ROLE_FACTS).filter(([key]) => key in settings);
  return Object.fromEntries(
    given.map(([key, declared]) => [
      key,
      [...new Set(subjects(declared).flatMap((column) => column?.name ?? []))],
    ]),
  );
}
