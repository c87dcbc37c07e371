import type { DiagnosticCode } from '../../common/diagnostic-codes';

/** For a review tool, which shows a finding with no manual at hand: what each code means, and what to do. */
export const RULES: Record<DiagnosticCode, [meaning: string, remedy: string]> = {
  'trade-off': [
    'The best predictor cannot keep all three promises.',
    'The ways-out command prices each way out.',
  ],
  'no-trade-off': [
    'The best predictor can keep all three promises.',
    'Ask everyone for the features that are named.',
  ],
  undecided: ['The search for a verdict reached its limit.', 'Search longer, or exclude some columns.'],
  'open-question': [
    'The result depends on an open question.',
    'Answer it in the settings file, or with a flag.',
  ],
  identifier: ['A column tells nearly everyone apart.', 'Exclude it, or put its numbers into bins.'],
  'constant-column': ['A feature has one value.', 'Exclude it.'],
  'duplicate-column': ['A feature repeats an earlier one.', 'Exclude one of the two.'],
  'label-leak': ['One feature nearly gives the label away.', 'Exclude it if it is known only afterwards.'],
  'wants-bins': ['A column of numbers has many values.', 'Put them into bins.'],
  'singled-out': ['Only one person has this value.', 'Merge rare values before sharing the table.'],
  'conflicting-labels': ['Rows with the same features differ in label.', 'Check that neither is a mistake.'],
  'undeclared-epsilon': ['A column seems privatized, and has no ε.', 'Declare its ε, or that it is true.'],
  'outside-categories': ['A report is none of the declared categories.', 'Correct the value or the list.'],
  'gap-exceeds': ['The gap between groups exceeds the tolerance.', 'Look at the rates of each group.'],
  'gap-inconclusive': [
    'The gap may exceed the tolerance.',
    'The plan command says how many people would tell.',
  ],
  'pass-withheld': ['A small gap is not a pass here.', 'Settle the cause that the finding names.'],
  'ragged-row': ['A row has more or fewer fields than the header.', 'Mend the row, or remove it.'],
  'unclosed-quote': ['A quote is never closed.', 'Close it, or double it if it is part of the value.'],
  'repeated-header': ['A name or the header is repeated.', 'Rename the column, or remove the row.'],
  'empty-label': ['A row has no label, and is left out.', 'Give it one, or remove the row.'],
  'spelling-variants': ['One category is spelt in two ways.', 'Choose one spelling.'],
  'stray-spaces': ['A value has spaces around it.', 'Trim them.'],
  'no-header': ['The first row looks like data.', 'Add a header, or declare that there is none.'],
  'cannot-audit': ['The table cannot be audited.', 'Settle the cause that the finding names.'],
  'bad-settings': ['The settings file cannot be used.', 'Correct the line that is marked.'],
};
