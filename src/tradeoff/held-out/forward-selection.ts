import { upperQuantile } from '../../stats/distributions';
import { Ranking } from './ranking';
import type { SetFit, Study } from './study';

/** How many steps past a choice are fitted: they may overturn it, and asking as needed may go on to them. */
const STEPS_AHEAD = 2;
/** Past this many features, each step adds several. */
const ONE_BY_ONE = 12;
const ERRORS_TO_EARN = 2;

/** Forward selection: a model for each longer prefix of one order of the features. */
export class ForwardSelection {
  readonly nothing: SetFit;
  readonly everything: SetFit;
  /** The first holds only what must be kept. */
  readonly fits: SetFit[];

  constructor(
    private readonly study: Study,
    private readonly costs: number[],
    keep: number[],
  ) {
    this.nothing = study.fit([]);
    this.everything = study.fit([...costs.keys()]);
    this.fits = [keep.length > 0 ? study.fit(keep) : this.nothing];
  }

  /** Takes steps until the choice is settled. It can be abandoned at any tick. */
  run(): void {
    const { fits, costs } = this;
    const ranking = new Ranking(this.study, costs);
    for (let top = fits[0]; top.set.length < costs.length; top = fits.at(-1)!) {
      const enough = this.firstSufficient();
      if (enough >= 0 && enough + STEPS_AHEAD < fits.length) return;
      const count = top.set.length < ONE_BY_ONE ? 1 : Math.ceil(top.set.length / 4);
      fits.push(this.study.fit([...top.set, ...ranking.next(top, count)]));
    }
  }

  /** The first fit that is within the allowed loss, or on which nothing longer is shown to gain; or −1. */
  firstSufficient(): number {
    const { study, fits, everything, nothing } = this;
    const { validator, options } = study;
    const at = fits.findIndex((fit, step) => {
      if (fit.set.length === this.costs.length) return true;
      if (study.lossAgainst(everything, fit.score).high <= options.maxLoss) return true;
      // The first feature is the best of all, and among many, one looks good by chance.
      const z = fit === nothing ? upperQuantile(0.02 / this.costs.length) : ERRORS_TO_EARN;
      const longer = [...fits.slice(step + 1), everything];
      // Where gains are too noisy to prove, one that looks larger than the allowance is still not thrown away.
      if (step > 0 && longer.some(({ score }) => score.estimate - fit.score.estimate > options.maxLoss))
        return false;
      return longer.every(({ likelihood }) => validator.difference(likelihood, fit.likelihood, z).low <= 0);
    });
    return at > 0 && fits[at].score.estimate <= fits[0].score.estimate ? 0 : at;
  }
}
