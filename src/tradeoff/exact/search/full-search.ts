import { accuracy, type CellBuffer, type Cells, hasDistinguishableRow } from '../cells';
import { firstRows, membersOf } from '../partition';
import type { Examiner } from './examiner';
import { type Branch, Frontier, isEmpty } from './frontier';
import type { Ledger } from './ledger';
import { correctNeededAbove, DeadSets, roomToGrow, variesInEveryCell } from './pruning';
import { PerfectScreen } from './screen';

/** Most tables are settled within this many sets, for less than it costs to prepare the screen. */
const SCREEN_AFTER = 2000;

/** A branch's set with one more feature, under which no row is distinguishable yet. */
interface Child {
  feature: number;
  /**
   * Among siblings the most accurate goes first and takes the most extensions. That leaves the later branches
   * only weak features, which the ceiling rule cuts off. Any order gives the same witnesses.
   */
  correct: number;
  correctNeeded: number;
}

/** Finds the same witnesses as the paper's search, pruning by dead subsets, the ceiling and doubling. */
export function fullSearch(root: Branch, examiner: Examiner, screenAfter = SCREEN_AFTER): void {
  new FullSearch(examiner, screenAfter).run(root);
}

class FullSearch {
  private readonly frontier = new Frontier();
  private readonly deadSets = new DeadSets();
  private readonly ledger: Ledger;
  /** Left out when every row is distinct. */
  private readonly distinctRows?: Uint32Array;
  private readonly ceilingBuffer: CellBuffer;
  private readonly screen: PerfectScreen;
  private examined = 0;

  constructor(
    private readonly examiner: Examiner,
    private readonly screenAfter: number,
  ) {
    this.screen = new PerfectScreen(examiner.merged.sample, examiner.refiner, examiner.checkpoint);
    this.ledger = examiner.record.ledger;
    const { finest } = examiner.merged;
    if (finest.count < finest.cellOf.length) this.distinctRows = firstRows(finest);
    this.ceilingBuffer = examiner.refiner.allocate();
  }

  run(root: Branch): void {
    const { refiner, path, merged, record } = this.examiner;
    const { correct } = accuracy(refiner.tally(merged.finest, this.ceilingBuffer));
    this.admit(root, correct, correctNeededAbove(path.cellsOf([])));
    for (let branch = this.frontier.take(); branch; branch = this.frontier.take()) {
      if (record.witnesses.hasRoomFor(branch.set.length + 1)) this.expand(branch);
    }
  }

  private admit(branch: Branch, correctAtBest: number, correctNeeded: number): void {
    if (correctAtBest < correctNeeded) this.ledger.skip('ceiling', branch);
    else this.frontier.add(branch);
  }

  private expand(whole: Branch): void {
    const cells = this.examiner.path.cellsOf(whole.set);
    const branch = this.applyDoubling(this.avoidDeadSets(whole), cells);
    if (isEmpty(branch)) return;
    const leads = this.shouldScreen(cells) ? this.screen.leads(branch) : [];
    // Both of the screen's arguments rest on the doubling rule: on its neighbours, or on the room it leaves.
    if (!leads) return this.ledger.skip('doubling', branch);
    const children = this.examineChildren(branch);
    this.examined += branch.extensions.length;
    if (branch.set.length + 1 === branch.limit) return;
    // Once the leads are spent, the later children are likely to be screened out.
    const isLead = ({ feature }: Child) => Number(leads.includes(feature));
    children.sort((a, b) => isLead(b) - isLead(a) || b.correct - a.correct);
    this.admitChildren(branch, cells, children);
  }

  private avoidDeadSets(branch: Branch): Branch {
    const fatal = this.deadSets.completing(branch.set);
    const extensions = branch.extensions.filter((feature) => !fatal.has(feature));
    return this.ledger.narrow('distinguishable', branch, { extensions });
  }

  private applyDoubling(branch: Branch, cells: Cells): Branch {
    const { merged, checkpoint } = this.examiner;
    const members = membersOf(cells.cellOf, cells.count, this.distinctRows);
    const limit = Math.min(branch.limit, branch.set.length + roomToGrow(members));
    const extensions = branch.extensions.filter((feature) => {
      checkpoint(2 * cells.count + 20);
      return variesInEveryCell(merged.sample.features[feature], members);
    });
    return this.ledger.narrow('doubling', branch, { extensions, limit });
  }

  /** The screen only applies where nothing short of γ = 1 is left. */
  private shouldScreen(cells: Cells): boolean {
    return this.examined >= this.screenAfter && correctNeededAbove(cells) === accuracy(cells).people;
  }

  /** A dead child goes before all its remaining siblings, so that every set with its feature dies with it. */
  private examineChildren({ set, extensions, limit }: Branch): Child[] {
    const children: Child[] = [];
    let siblings = extensions.length - 1;
    for (const feature of extensions) {
      const candidate = [...set, feature];
      const cells = this.examiner.examine(candidate);
      if (hasDistinguishableRow(cells)) {
        this.deadSets.add(candidate);
        this.ledger.skipAbove('distinguishable', candidate.length, siblings--, limit);
      } else {
        children.push({
          feature,
          correct: accuracy(cells).correct,
          correctNeeded: correctNeededAbove(cells),
        });
      }
    }
    return children;
  }

  /** Each child is extended by the later ones. Going backwards, its ceiling is one refinement from the last. */
  private admitChildren({ set, limit }: Branch, cells: Cells, children: Child[]): void {
    const order = Uint32Array.from(children, ({ feature }) => feature);
    let finest = cells;
    let best = accuracy(cells);
    for (let i = children.length - 1; i >= 0; i--) {
      const { feature, correctNeeded } = children[i];
      if (best.correct < best.people) {
        finest = this.examiner.refiner.refine(finest, feature, this.ceilingBuffer);
        best = accuracy(finest);
      }
      this.admit(
        { set: [...set, feature], extensions: order.subarray(i + 1), limit },
        best.correct,
        correctNeeded,
      );
    }
  }
}
