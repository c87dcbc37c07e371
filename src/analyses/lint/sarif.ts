import { DIAGNOSTICS, type Severity } from '../../common/diagnostic-codes';
import { type Message, partsOf, textOf } from '../../common/message';
import type { TextRange } from '../../table/frame';
import type { Settings } from '../../options/settings';
import type { Finding } from './findings';
import { RULES } from './rules';

const LEVELS: Record<Severity, string | undefined> = {
  error: 'error',
  warning: 'warning',
  information: 'note',
  hint: 'note',
  off: undefined,
};

type Hash = (text: string) => string;

export interface FileFindings {
  uri: string;
  findings: Finding<TextRange>[];
  severities: Settings['severity'];
}

/** The editor's diagnostics as a SARIF 2.1.0 log, for code review. */
export function toSarif(files: FileFindings[], version: string, hash: Hash): object {
  const fingerprint = fingerprinter(hash);
  const results = files.flatMap(({ uri, findings, severities }) =>
    findings.flatMap(({ code, message, at, related = [] }) => {
      const level = LEVELS[severities?.[code] ?? DIAGNOSTICS[code]];
      const relatedLocations = related.map((other, id) => ({
        id,
        ...location(uri, other.at),
        message: text(other.message),
      }));
      return level
        ? [
            {
              ruleId: code,
              level,
              message: text(message),
              locations: [location(uri, at)],
              relatedLocations,
              partialFingerprints: { primaryLocationLineHash: fingerprint(uri, code, message) },
            },
          ]
        : [];
    }),
  );
  const rules = [...new Set(results.map(({ ruleId }) => ruleId))].map((id) => ({
    id,
    shortDescription: { text: RULES[id][0] },
    fullDescription: { text: RULES[id].join(' ') },
    help: { text: RULES[id][1] },
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      { tool: { driver: { name: 'Fair Audit', version, rules } }, columnKind: 'utf16CodeUnits', results },
    ],
  };
}

/**
 * A finding stays the same one when its figures or words change, or its line moves. The line's own text is not hashed, since
 * a short row could be guessed from its hash.
 */
function fingerprinter(hash: Hash): (uri: string, code: string, message: Message) => string {
  const seen = new Map<string, number>();
  return (uri, code, message) => {
    const named = partsOf(message).filter((part) => 'column' in part || 'value' in part);
    const key = JSON.stringify([uri, code, named]);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return `${hash(key)}:${seen.get(key)}`;
  };
}

/** In a SARIF message, brackets make links and braces make placeholders. */
function text(message: Message): { text: string } {
  return {
    text: textOf(message)
      .replace(/[\\[\]]/g, '\\$&')
      .replace(/[{}]/g, '$&$&'),
  };
}

function location(uri: string, { start, end }: TextRange): object {
  const region = {
    startLine: start.line + 1,
    startColumn: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}
