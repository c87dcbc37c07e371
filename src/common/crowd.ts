/** What fewer people share is named in nothing that leaves the table's holder. */
export const CROWD = 5;

/** Where there is nobody, there is nobody to protect. */
export const isFew = (people: number): boolean => people > 0 && people < CROWD;
