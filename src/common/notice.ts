/** Something that was guessed, left out or deserves caution. The code is stable; the wording is not. */
export interface Notice {
  code: string;
  message: string;
}
