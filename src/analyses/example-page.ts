import kit from '../../.cache/collect-script.json';
import { checkedMechanism } from '../collect/randomize';
import { UserError } from '../common/errors';
import { quotedColumn, say } from '../common/message';
import { privatizedHeader } from '../roles/privatization';
import { truthProbability } from '../stats/channels/response';

/** What a form asks by randomized response. */
export interface PrivateAttribute {
  name: string;
  categories: string[];
  epsilon: number;
}

export interface PrivateQuestion extends PrivateAttribute {
  /** Of the column that holds the reports. */
  header: string;
  /** To show to respondents. */
  sentence: string;
}

/** One HTML file that asks for the attributes, and posts only their reports. */
export function examplePage(attributes: PrivateAttribute[]): { html: string; questions: PrivateQuestion[] } {
  const questions = attributes.map(questionOf);
  // Users' text is only in this JSON, where it cannot close the script.
  return { html: pageOf(JSON.stringify(questions, null, 2).replaceAll('<', '\\u003c')), questions };
}

function questionOf({ name, categories, epsilon }: PrivateAttribute): PrivateQuestion {
  try {
    checkedMechanism({ categories, epsilon });
  } catch (error) {
    throw new UserError(
      'bad-attributes',
      say`A form cannot ask for ${quotedColumn(name)} in this way. ${(error as Error).message}`,
      'Check its categories and its ε.',
    );
  }
  const header = privatizedHeader(name, epsilon, categories.length);
  return { name, categories, epsilon, header, sentence: sentenceOf(categories.length, epsilon) };
}

function sentenceOf(categories: number, epsilon: number): string {
  const kept = Math.round(100 * truthProbability({ categories, epsilon }));
  const start = 'Your answer may be swapped at random before it leaves this device.';
  if (kept >= 99) return `${start} That happens so seldom that we will almost surely get your own answer.`;
  const other = categories === 2 ? 'the other one' : 'one of the others';
  return `${start} We get your own answer about ${kept} ${kept === 1 ? 'time' : 'times'} in 100, and otherwise ${other}, and we are not told which happened.`;
}

// There is no form element and no field has a name, so that a browser whose scripts fail has nothing to submit.
const pageOf = (questions: string): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<script>
// Where the reports are posted, as a form's fields. As it stands, that is beside this page on its own server.
const ADDRESS = 'reports';
// Who is answering, such as an account's number. It is not sent. While it is empty, the page asks.
const PERSON = '';
</script>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>About you</title>
<style>
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; }
main { max-width: 34rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
label { display: block; margin-top: 1.5rem; font-weight: 600; }
input, select, button { font: inherit; padding: 0.4rem 0.8rem; max-width: 100%; box-sizing: border-box; }
p { margin: 0.5rem 0 1rem; white-space: pre-line; }
</style>
<main>
<h1>About you</h1>
<noscript><p>This page needs JavaScript to protect your answers. Without it, nothing is sent.</p></noscript>
<div id="who">
<label for="respondent">Your name or reference</label>
<input id="respondent" autocomplete="off">
<p>This stays on this device. It keeps your answers apart from those of others who use it.</p>
</div>
<div id="questions"></div>
<p>If you prefer not to say, leave “(No answer)”. That is never swapped: we will see that you gave none.</p>
<p>This browser remembers what it sent, and not what you chose. If you choose an answer here again, even another one, it sends the same, so that we learn nothing more.</p>
<button id="send" type="button" disabled>Send</button>
<p id="status" role="status"></p>
</main>
<script>
const QUESTIONS = ${questions};
</script>
<script>
// fair-audit/collect
${kit}</script>
<script>
const { randomize } = FairAudit;
const byId = (id) => document.getElementById(id);
const add = (tag, properties) => byId('questions').appendChild(Object.assign(document.createElement(tag), properties));

const lists = QUESTIONS.map(({ name, categories, sentence }, at) => {
  add('label', { textContent: name, htmlFor: 'answer-' + at });
  // With autocomplete, the browser would store the true answer to fill it in again.
  const list = add('select', { id: 'answer-' + at, autocomplete: 'off' });
  for (const text of ['(No answer)', ...categories]) list.add(new Option(text));
  add('p', { textContent: sentence });
  return list;
});

function reportsOf(person) {
  return QUESTIONS.map(({ name, header, categories, epsilon }, at) => {
    const chosen = lists[at].selectedIndex;
    if (chosen === 0) return [header, ''];
    const memory = { storage: localStorage, key: JSON.stringify(['fair-audit', person, name]) };
    return [header, randomize(categories[chosen - 1], { epsilon, categories }, memory)];
  });
}

async function send() {
  // A name that is typed in another way must not draw a second report.
  const typed = byId('respondent').value.normalize('NFKC').trim().replace(/\\s+/g, ' ').toLowerCase();
  const person = String(PERSON || typed);
  if (!person) return 'Please give your name or reference first.';
  let reports;
  try {
    reports = reportsOf(person);
  } catch (error) {
    console.error(error);
    return 'Nothing was sent. This browser cannot remember what it sends, or you have answered another version of this page.';
  }
  if (new URL(ADDRESS, location.href).protocol === 'file:')
    return ['This page has no server yet, so nothing was sent. It would have sent:', ...reports.map((pair) => pair.join(': '))].join('\\n');
  const response = await fetch(ADDRESS, { method: 'POST', body: new URLSearchParams(reports) });
  if (!response.ok) throw new Error('The server answered ' + response.status);
  for (const list of lists) list.selectedIndex = 0;
  byId('respondent').value = '';
  return 'Sent. Thank you.';
}

byId('send').onclick = async () => {
  byId('send').disabled = true;
  byId('status').textContent = '';
  byId('status').textContent = await send().catch((error) => {
    console.error(error);
    return 'We could not confirm that it arrived. It is safe to send it again.';
  });
  byId('send').disabled = false;
};
byId('who').hidden = Boolean(PERSON);
byId('send').disabled = false;
</script>
</html>
`;
