export const SEVERITIES = ['error', 'warning', 'information', 'hint', 'off'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Every diagnostic, with its severity unless the user sets another. docs/diagnostics.md explains each. */
export const DIAGNOSTICS = {
  'trade-off': 'information',
  'no-trade-off': 'information',
  undecided: 'information',
  'open-question': 'information',
  identifier: 'warning',
  'constant-column': 'information',
  'duplicate-column': 'information',
  'label-leak': 'warning',
  'wants-bins': 'information',
  'singled-out': 'information',
  'conflicting-labels': 'information',
  'undeclared-epsilon': 'warning',
  'outside-categories': 'error',
  'gap-exceeds': 'warning',
  'gap-inconclusive': 'information',
  'pass-withheld': 'warning',
  'ragged-row': 'error',
  'unclosed-quote': 'error',
  'repeated-header': 'error',
  'empty-label': 'warning',
  'spelling-variants': 'warning',
  'stray-spaces': 'information',
  'no-header': 'warning',
  'cannot-audit': 'error',
  'bad-settings': 'error',
} satisfies Record<string, Severity>;

export type DiagnosticCode = keyof typeof DIAGNOSTICS;
export const DIAGNOSTIC_CODES = Object.keys(DIAGNOSTICS) as DiagnosticCode[];

/** How many failed feature sets the diagnostics of a trade-off point to. */
export const SETS_AS_PROOF = 3;
