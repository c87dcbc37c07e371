/** Where in the user's files something is. */
export interface Place {
  /** The table, unless this says otherwise. */
  file?: 'settings' | 'model' | 'classifier';
  /** Counted from 1, as editors show it. */
  line: number;
  /** The field's position in its record, counted from 0. */
  field?: number;
  /** Whether the table has no lines, so that `line` counts its rows. Its names are row 0. */
  isRow?: true;
  /** Where the fault is a name that the table lacks: the option that gave it. */
  given?: { key: string; name: string };
  /** In a sheet, such as B7. */
  cell?: string;
  /** Where the table is several files: the joined one, or a part in a folder. */
  part?: string;
}

/** An answer to a refusal that is really a question, as the settings that it sets. */
export interface Answer {
  title: string;
  settings: object;
}

/** A failure as plain JSON, fit to cross a thread or a webview boundary. */
export interface Problem {
  code: string;
  message: string;
  remedy: string;
  place?: Place;
  answers?: Answer[];
}

/** An error that the user can fix: its cause, what to do about it, and where it is. */
export class UserError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly remedy: string,
    readonly place?: Place,
    readonly answers?: Answer[],
  ) {
    super(message);
  }
}

export function toProblem(error: unknown): Problem {
  if (error instanceof UserError) {
    const { code, message, remedy, place, answers } = error;
    return { code, message, remedy, place, answers };
  }
  return {
    code: 'internal',
    message: `Fair Audit failed: ${error instanceof Error ? error.message : String(error)}.`,
    remedy: 'Try again. If it fails again, please report it with the steps that led here.',
  };
}

export function placeName({ line, isRow, cell, part, file }: Place): string {
  const within = file ? `the ${file} file` : part;
  return `${cell ? `cell ${cell}` : `${isRow ? 'row' : 'line'} ${line}`}${within ? ` of ${within}` : ''}`;
}

export function describeProblem({ message, remedy, place }: Problem): string {
  if (!place?.line) return `${message} ${remedy}`;
  return `${placeName(place).replace(/^./, (letter) => letter.toUpperCase())}: ${message} ${remedy}`;
}

/** For work that is worth trying, where something else will report a fault in the user's input. */
export async function unlessRefused<Value>(work: () => Value | Promise<Value>): Promise<Value | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
