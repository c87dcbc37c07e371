/** A property is seeded and quick, unless FAIR_AUDIT_FUZZ asks for so many times the runs with a fresh seed. */
export function runs(numRuns) {
  const times = Number(process.env.FAIR_AUDIT_FUZZ ?? 0);
  return times > 0 ? { numRuns: numRuns * times } : { seed: 1, numRuns };
}
