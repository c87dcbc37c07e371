import type { Step } from '../../../cohort/people/funnel';
import { hint, quotedColumns, say } from '../../../common/message';
import { listText, shellWord } from '../../../options/command-words';
import { type Block, heading, list, paragraph } from '../../../render/blocks';

/** The options that file one stage. */
export interface Stage {
  where?: Record<string, string>;
  prediction?: string;
  favourable?: string;
}

export function stagesOf(funnel: Step[]): [title: string, stage: Stage][] {
  return funnel.map(({ column, value }, at) => {
    const before = at > 0 ? funnel[at - 1] : undefined;
    return [
      `From ${before?.column ?? 'the start'} to ${column}`,
      { ...(before && { where: { [before.column]: before.value } }), prediction: column, favourable: value },
    ];
  });
}

function flagsOf({ where = {}, prediction, favourable }: Stage): string {
  const conditions = Object.entries(where).flatMap((entry) => ['--where', listText([entry.join('=')])]);
  return [...conditions, '--prediction', prediction!, '--favourable', favourable!].map(shellWord).join(' ');
}

export function describeFunnel(funnel: Step[]): Block[] {
  if (funnel.length === 0) return [];
  return [
    heading('Stages'),
    paragraph(
      say`${quotedColumns(funnel.map(({ column }) => column))} look like the stages of a funnel. These tables count who got through the last, and each can be filed by itself:`,
    ),
    list(...stagesOf(funnel).map(([title, stage]) => say`${title}${hint(flagsOf(stage))}`)),
  ];
}
