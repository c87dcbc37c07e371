import { type Context, type NoOptions, tableJob, type Written } from '../analyses/analysis';
import { publicForm } from '../common/map-messages';
import { type Model, modelText } from '../models/files/model';
import type { Block } from '../render/blocks';
import { type ReportAbout, writeReport } from './report';

// Jobs that write what a panel already holds.

type Saving<Params> = Context<NoOptions, Params & { out: string }>;

export const saveReport = tableJob((context: Saving<Omit<ReportAbout, 'saved'> & { blocks: Block[] }>) =>
  writeReport(context, context.options.blocks, { ...context.options, saved: context.settings }),
);

async function saveText({ files, options: { out } }: Saving<unknown>, text: string): Promise<Written> {
  await files.writeText(out, text);
  return { out, notices: [] };
}

export const saveAudit = tableJob((context: Saving<{ result: object }>) =>
  saveText(context, `${JSON.stringify(publicForm(context.options.result), null, 2)}\n`),
);

export const saveModel = tableJob((context: Saving<{ model: Model }>) =>
  saveText(context, modelText(context.options.model)),
);

export const saveTable = tableJob(
  async ({ files, options: { records, out } }: Saving<{ records: string[][] }>): Promise<Written> => ({
    out,
    notices: await files.writeTable(out, records),
  }),
);
