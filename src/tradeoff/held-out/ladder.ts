import { upperQuantile } from '../../stats/distributions';
import { Ranking } from './ranking';
import type { Fit, Study } from './study';

/** How many rungs past a choice are fitted: they may overturn it, and asking as needed may go on to them. */
const RUNGS_AHEAD = 2;
/** Past this many features, each rung adds several. */
const ONE_BY_ONE = 12;
const ERRORS_TO_EARN = 2;

/** Forward selection: a model for each longer prefix of one order of the features. */
export class Ladder {
  readonly nothing: Fit;
  readonly everything: Fit;
  /** The first holds only what must be kept. */
  readonly rungs: Fit[];

  constructor(
    private readonly study: Study,
    private readonly costs: number[],
    keep: number[],
  ) {
    this.nothing = study.fit([]);
    this.everything = study.fit([...costs.keys()]);
    this.rungs = [keep.length > 0 ? study.fit(keep) : this.nothing];
  }

  /** Adds rungs until the choice is settled. It can be abandoned at any tick. */
  climb(): void {
    const { rungs, costs } = this;
    const ranking = new Ranking(this.study, costs);
    for (let top = rungs[0]; top.set.length < costs.length; top = rungs.at(-1)!) {
      const enough = this.enough();
      if (enough >= 0 && enough + RUNGS_AHEAD < rungs.length) return;
      const count = top.set.length < ONE_BY_ONE ? 1 : Math.ceil(top.set.length / 4);
      rungs.push(this.study.fit([...top.set, ...ranking.next(top, count)]));
    }
  }

  /** The first rung that is within the allowed loss, or on which nothing longer is shown to gain; or −1. */
  enough(): number {
    const { study, rungs, everything, nothing } = this;
    const { chooser, options } = study;
    const at = rungs.findIndex((rung, step) => {
      if (rung.set.length === this.costs.length) return true;
      if (study.lossAgainst(everything, rung.score).high <= options.maxLoss) return true;
      // The first feature is the best of all, and among many, one looks good by chance.
      const z = rung === nothing ? upperQuantile(0.02 / this.costs.length) : ERRORS_TO_EARN;
      const longer = [...rungs.slice(step + 1), everything];
      // Where gains are too noisy to prove, one that looks larger than the allowance is still not thrown away.
      if (step > 0 && longer.some(({ score }) => score.estimate - rung.score.estimate > options.maxLoss))
        return false;
      return longer.every(({ likelihood }) => chooser.lead(likelihood, rung.likelihood, z).low <= 0);
    });
    return at > 0 && rungs[at].score.estimate <= rungs[0].score.estimate ? 0 : at;
  }
}
