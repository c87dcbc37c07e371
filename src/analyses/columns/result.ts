import type { Question } from '../../common/errors';
import type { Message } from '../../common/message';
import type { Notice } from '../../common/notice';
import type { Basis } from '../../roles/column';
import type { PublicRole } from '../../roles/overview';

export interface ColumnResult {
  name: string;
  /** The likeliest one, also where it is open. */
  role: PublicRole;
  basis: Basis;
  why: Message;
  /** Of a label or a prediction: the value that is good for a person, where that is settled. */
  favourable?: string;
  /** A few words on what it holds. */
  values: Message;
}

export interface ColumnsResult {
  rows: number;
  people: number;
  columns: ColumnResult[];
  questions: Question[];
  notices: Notice[];
}
