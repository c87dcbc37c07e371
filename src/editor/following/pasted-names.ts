const withoutCopy = (name: string): string => name.replace(/ copy( \d+)?(?=(\.[^.]*)?$)/, '');

/** Where its name is taken, the Explorer pastes "a.csv" as "a copy.csv", and either of those as "a copy 2.csv". */
export function mayBePastedAs(original: string, pasted: string): boolean {
  return (
    original === pasted || (withoutCopy(pasted) !== pasted && withoutCopy(original) === withoutCopy(pasted))
  );
}
