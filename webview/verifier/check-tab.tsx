import type { VNode } from 'preact';
import { describeCheck } from '../../src/analyses/check/describe';
import type { TextFile } from '../../src/editor/panels/protocol';
import { ReportView } from '../export-report';
import { pickModel, send } from '../host';
import { JobView } from '../job-view';
import { fileName } from '../mending/mending';
import { useSaved, useSession } from '../state';
import { Button } from '../toolkit';
import { useJob } from '../use-job';

const ROWS_LISTED = 500;

export function CheckTab(): VNode {
  const { settings, change } = useSession();
  const [file, setFile] = useSaved<TextFile | undefined>('classifier', undefined);
  const open = (): void => send({ type: 'show', view: 'model' });
  const pick = (): void =>
    pickModel((chosen) => {
      change(chosen);
      open();
    }, setFile);
  return (
    <>
      <p>
        Choose a LightGBM, XGBoost or ONNX model, one that was trained here, or a saved questionnaire, to see
        which columns it needs. Or choose a classifier file of rules, to see whether it keeps the three
        promises.
      </p>
      <div class="row">
        {settings.model !== undefined && (
          <Button primary={!file} onClick={open}>
            See what {fileName(settings.model)} needs
          </Button>
        )}
        <Button primary={!file && settings.model === undefined} onClick={pick}>
          Choose a model file…
        </Button>
        {file && <span>{file.name}, as it was when you chose it</span>}
      </div>
      {file && <Check classifier={file} />}
    </>
  );
}

function Check({ classifier }: { classifier: TextFile }): VNode {
  return (
    <JobView job={useJob('check', { classifier, maxRows: ROWS_LISTED })}>
      {(result) => (
        <ReportView
          blocks={() => describeCheck(result)}
          name="check"
          options={{ classifier: classifier.name }}
        />
      )}
    </JobView>
  );
}
