import { parseHTML } from 'linkedom/worker';
import { describeCutOff, gapCurve } from '../../src/analyses/audit/scores/describe-curve';
import { unwatched } from '../../src/common/progress';
import { openTable } from '../../src/table/formats/formats';
import { drawChart } from '../../src/render/draw-chart';
import { runJob } from '../../src/runtime/editor-jobs';
import { fileSource } from '../../src/runtime/files';

async function cpuTime(work) {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  return { ms: (user + system) / 1000, result };
}

/** As in the panel: the table stays open, a move draws from the curve, and letting go audits again. */
async function main() {
  const source = fileSource(process.argv[2]);
  const table = { frame: await openTable(source, {}), source };
  const run = (job, params) => runJob(job, { saved: {}, open: async () => table }, params, unwatched);
  const curve = await cpuTime(() => run('auditView', { views: ['score'], score: 'score', threshold: 0.5 }));
  const { scores } = curve.result;
  const { document } = parseHTML('<html><body></body></html>');
  const moves = [];
  for (const point of scores.curve.filter((_, at) => at % 5 === 0)) {
    const drawn = await cpuTime(() =>
      [gapCurve(scores, point), ...describeCutOff(scores, point)].map(
        (block) => block.chart && drawChart(block.chart, { document, width: 520 }),
      ),
    );
    const audited = await cpuTime(async () => {
      await run('auditView', { views: ['score'], score: 'score', threshold: point.threshold });
      return run('audit', { threshold: point.threshold });
    });
    moves.push({
      draw: drawn.ms,
      audit: audited.ms,
      gaps: [point.gap.estimate, audited.result.gap.estimate],
    });
  }
  console.log(JSON.stringify({ curve: curve.ms, moves }));
}

void main();
