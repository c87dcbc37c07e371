export const namesOf = (named: readonly { name: string }[] = []): string[] => named.map(({ name }) => name);
