import { Disposable } from 'vscode';
import { followPastes } from './pastes';
import { followRenames } from './renames';
import { followSaveAs } from './save-as';

/** A table that left its settings behind, or took another's, would silently change its label, its groups and its ε. */
export function keepSettingsWithTables(): Disposable {
  return Disposable.from(followRenames(), followSaveAs(), followPastes());
}
