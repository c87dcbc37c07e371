import { calledName } from '../table/names';
import type { Column } from './column';
import type { Needs, OutcomeRoles } from './roles';
import { STANDING, standingOf } from './standing';
import type { Survey } from './survey';
import { eachPair, hasAny } from './word-lists';

/** How much someone works. */
export const isHours = hasAny(`hours hrs fte workload ftpt ptft ${eachPair('part full', 'time timer')}
  ${eachPair('weeks days', 'worked')}`);
/** What pay is commonly explained by. */
export const isJobFactor =
  hasAny(`job level grade band title role position occupation function department dept division sector industry
  tenure seniority experience exper educ education location performance hiredate startdate dateofhire yearsofservice`);
/** What a lender commonly decides by. */
export const isCreditFactor = hasAny(`fico dti ltv cltv income debt collateral lien savings delinq* bankrupt*
  ${eachPair('credit', 'score history amount')} ${eachPair('loan', 'tovalue amount amnt purpose type term')}`);
/** Beside pay, it is more pay, or is worked out from it. */
export const isMoney =
  hasAny(`comp compa remuneration income gross net commission* overtime incentive* allowance* stock equity rsu* ote sti
  lti tax* pension benefit* raise increase merit rate cost amount penetration quartile midpoint usd eur gbp`);
/** It follows from a decision, or is a known stand-in for a protected group. */
const isNoControl =
  hasAny(`reason* interest apr spread denial zip zipcode postcode postal tract county neighborhood neighbourhood surname
  language relationship kids children dependents maternity parental leave height weight`);

/** Where no controls were chosen: the columns that have no role, have a name of their own, and are neither protected nor an outcome. */
export function possibleControls(
  { declared, rest }: Survey,
  needs: Needs,
  { label, prediction, score, amount, against, trueAmount, by }: OutcomeRoles,
): Column[] {
  if (!needs.controls || declared.settings.controls?.length) return [];
  const taken = [label, prediction, score, amount, against, trueAmount, by];
  return rest.filter(
    (column) =>
      !taken.includes(column) &&
      calledName(column.name) === column.name &&
      !column.suggests('id') &&
      !isNoControl(column.parsedName) &&
      standingOf(column) < STANDING.result,
  );
}
