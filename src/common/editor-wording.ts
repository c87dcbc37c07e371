import type { Problem } from './errors';
import type { Notice } from './notice';

/** Brackets that begin with a flag, as in "Choose one (--group).", or a key, as in (setting "decimal"). */
const ASIDE = String.raw` \((?:(?:[a-z-]+ )?--[a-z]|setting (?="))(?:"[^"]*"|[^()"])*\)(?=[.,;:]?(?:\s|$))`;
/** A user's text, as `quoted` writes it. It may hold quotes of its own. */
const QUOTED = String.raw`(?<!\S)"[^]*?"(?=[.,;:?]?(?:\s|$))`;
/** Where the next quote closes a text, the brackets stood inside it. */
const QUOTED_OR_ASIDE = new RegExp(`${QUOTED}|(${ASIDE})(?![^"]*(?<![\\s(])")`, 'g');

/** A sentence for the editor, which has controls where the command line has flags. */
export function withoutFlags(text: string): string {
  return text.replace(QUOTED_OR_ASIDE, (whole, aside) => (aside ? '' : whole));
}

/** A refused option is the subject of its sentence: "--max-loss must be …". */
function inWords(message: string): string {
  return message.replace(
    /(^|be used with )--([a-z-]+)/g,
    (_, lead, name) => `${lead ? `${lead}the` : 'The'} ${name.replaceAll('-', ' ')}`,
  );
}

/** A problem or a notice as the editor shows it. */
export function forEditor<Said extends Notice | Problem>(said: Said): Said {
  if (said.code === 'bad-flag') return { ...said, message: inWords(said.message), remedy: 'Change it.' };
  const remedy = 'remedy' in said && { remedy: withoutFlags(said.remedy) };
  return { ...said, message: withoutFlags(said.message), ...remedy };
}

/** Rewords, in place, the `notices`, `caveats` and `findings` at any depth of a result. All else may be the user's text. */
export function rewordResult(result: unknown): void {
  if (typeof result !== 'object' || result === null || ArrayBuffer.isView(result)) return;
  for (const [key, value] of Object.entries(result)) {
    const isSaid = ['notices', 'caveats', 'findings'].includes(key) && Array.isArray(value);
    if (isSaid)
      Object.assign(result, { [key]: value.map((each) => (each?.message ? forEditor(each) : each)) });
    else rewordResult(value);
  }
}
