import type { VNode } from 'preact';
import { describeCheck } from '../../src/analyses/check/describe';
import type { TextFile } from '../../src/editor/panels/protocol';
import { ReportView } from '../export-report';
import { pickFile } from '../host';
import { JobView } from '../job-view';
import { useSaved } from '../state';
import { Button } from '../toolkit';
import { useJob } from '../use-job';

const ROWS_LISTED = 500;

export function CheckTab(): VNode {
  const [file, setFile] = useSaved<TextFile | undefined>('classifier', undefined);
  return (
    <>
      <p>
        Does a classifier of your own keep the three promises? Describe it in a file: what it asks of each
        person, and what it answers from each set of columns.
      </p>
      <div class="row">
        <Button primary={!file} onClick={() => pickFile('classifier', setFile)}>
          Choose a classifier file…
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
