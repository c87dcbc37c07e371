/** Whether a JSON file starts as a table does: an array of records, or a record on each line. One object is none. */
export function startsLikeTable(head: string): boolean {
  return /^\s*(\[\s*\{\s*"|\{.*\}[ \t]*\r?\n\s*\{\s*")/.test(head);
}
