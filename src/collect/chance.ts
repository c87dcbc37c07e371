export const isChance = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value <= 1;
