import { UserError } from '../../../common/errors';
import { shortened } from '../../../common/words';

const SCORE_IT_THERE = 'Score the table where the model runs, and audit that column.';

/** Says what is wrong with one file. Each `what` follows the file's name in a sentence. */
export class Refusals {
  constructor(private readonly name: string) {}

  damaged(detail?: string): UserError {
    const why = detail ? `. ${runtimeSays(detail)}` : ', or is no ONNX model';
    return new UserError(
      'bad-model',
      `${this.name} is damaged${why}.`,
      'Use an intact copy, or export it again.',
    );
  }

  unsupported(what: string, remedy = SCORE_IT_THERE): UserError {
    return new UserError('unsupported-model', `${this.name} ${what}.`, remedy);
  }

  tooLarge(what: string): UserError {
    return new UserError('too-large', `${this.name} ${what}, which is past the limit.`, SCORE_IT_THERE);
  }
}

/** Without the place in its own source. It may quote the file, so control characters go too. */
export function runtimeSays(detail: string): string {
  const words = detail
    .slice(0, 2000)
    .replace(/\S+\.(cc|h):\d+ .*?\)( const)?( \[.*?\])? |(\[ONNXRuntimeError\])? ?: \d+ : \w+ : /g, '')
    .replace(/[\p{C}\s]+/gu, ' ');
  return `ONNX Runtime says: ${shortened(words.trim().replace(/\.$/, ''), 240)}`;
}
