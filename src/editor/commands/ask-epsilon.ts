import { type InputBoxOptions, InputBoxValidationSeverity, window } from 'vscode';
import { canonicalNumber } from '../../table/values/numbers';

/** `meaning` explains the value as it is typed. */
export async function askForEpsilon(
  options: InputBoxOptions,
  meaning?: (epsilon: number) => string,
): Promise<number | undefined> {
  const read = (text: string): number => Number(canonicalNumber(text.trim().replace(',', '.'), '.'));
  const typed = await window.showInputBox({
    ...options,
    validateInput: (text) =>
      read(text) > 0
        ? meaning && { message: meaning(read(text)), severity: InputBoxValidationSeverity.Info }
        : 'ε must be a number above 0.',
  });
  return typed === undefined ? undefined : read(typed);
}
