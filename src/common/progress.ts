export interface Progress {
  stage: string;
  /** From 0 to 1, where it is known. */
  fraction?: number;
}

/**
 * Long work calls this many times a second. It is cheap, and it throws when the work is cancelled,
 * so nothing may catch its errors.
 */
export type Monitor = (progress: Progress) => void;

export const unwatched: Monitor = () => {};
