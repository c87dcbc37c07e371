import { type Context, type NoOptions, tableJob, type Written } from '../analyses/analysis';
import { textToSave } from '../analyses/learn/mended';
import { publicForm } from '../common/map-messages';
import type { Model } from '../models/files/model';
import { MODEL_FLAGS } from '../options/flags';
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

const MENDED = { model: MODEL_FLAGS.model };

export const saveModel = tableJob(
  async (context: Context<typeof MENDED, { trained: Model; out: string }>) =>
    saveText(context, await textToSave(context.options.trained, context.options.model, context.files)),
  MENDED,
);

export const saveTable = tableJob(
  async ({ files, options: { records, out } }: Saving<{ records: string[][] }>): Promise<Written> => ({
    out,
    notices: await files.writeTable(out, records),
  }),
);
