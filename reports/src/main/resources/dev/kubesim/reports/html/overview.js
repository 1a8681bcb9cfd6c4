// The overview, and the way between pages.

const data = JSON.parse(document.getElementById('data').textContent);
const failures = data.scenarios.flatMap((scenario, i) =>
  scenario.failures.map((failure, j) => ({scenario, failure, recording: data.recordings[i][j]})));
const linkTo = (failure, text) => html('a', {href: '#failure-' + (failures.findIndex(it => it.failure === failure) + 1)}, text);
const verdict = scenario => html('span', {class: 'verdict ' + scenario.verdict}, scenario.verdict);
const chips = (names, style = '') => names.length ? names.map(name => [html('span', {class: 'chip ' + style}, name), ' ']) : 'none';

function healthOf(health) {
  const number = value => value.toLocaleString('en', {maximumFractionDigits: 1});
  const figures = Object.entries(data.figures).map(([label, [words, isTime]]) => {
    const figure = health.figures[label];
    return [words, ...(figure ? [figure.mean, figure.most].map(isTime ? seconds : number) : ['not seen', 'not seen'])];
  });
  const several = Object.keys(health.rbac).length > 1;
  const requests = health.requests.map(row => [`${several ? row.controller + ': ' : ''}${row.verb} ${row.resource}`, number(row.mean), number(row.most)]);
  const list = values => `[${values.map(value => JSON.stringify(value)).join(', ')}]`;
  const rules = Object.entries(health.rbac).map(([controller, own]) => `# ${controller}\nrules:\n` + own.map(rule =>
    `  - apiGroups: ${list(rule.apiGroups)}\n    resources: ${list(rule.resources)}\n    verbs: ${list(rule.verbs)}\n`).join(''));
  return html('div', {class: 'health'},
    table(['Health of a run', 'Mean', 'Most'], figures, {class: 'figures'}),
    table(['Requests in a run', 'Mean', 'Most'], requests, {class: 'figures'}),
    html('section', {}, html('h3', {}, 'RBAC rules that were used'), html('pre', {}, rules.join('\n') || 'none')));
}

function scenarioSection(scenario, index) {
  const notes = [...scenario.advice.map(text => ['Advice', text]), ...scenario.warnings.map(text => ['Warning', text])];
  return html('details', {class: 'scenario', ...(scenario.verdict !== 'held' || index === 0 ? {open: ''} : {})},
    html('summary', {}, verdict(scenario), ' ', html('b', {}, scenario.name),
      html('span', {class: 'count'}, ` ${counted(scenario.runsMade, 'run')} in ${scenario.wallSeconds.toFixed(1)}s`,
        notes.length > 0 && `, ${counted(notes.length, 'note')}`)),
    html('dl', {},
      scenario.failures.map(failure => [html('dt', {}, 'Broken'), html('dd', {}, linkTo(failure, failure.check), `: expected ${failure.expected}; found ${failure.found}`)]),
      scenario.inconclusive && [html('dt', {}, 'Why'),
        html('dd', {}, scenario.inconclusive.reason, scenario.inconclusive.details && html('pre', {}, scenario.inconclusive.details))],
      notes.map(([name, text]) => [html('dt', {}, name), html('dd', {}, text)]),
      html('dt', {}, 'Faults fired'), html('dd', {}, chips(scenario.faultsFired)),
      html('dt', {}, 'Checks judged'), html('dd', {}, chips(scenario.checksJudged)),
      html('dt', {}, 'Not applicable'), html('dd', {}, chips(scenario.checksNotApplicable, 'idle'))),
    scenario.runsMade > 0 && healthOf(scenario.health));
}

function overviewPage() {
  return {start() {}, node: html('main', {}, html('h1', {}, data.tally),
    data.errors.map(error => html('p', {class: 'error'}, html('span', {class: 'verdict inconclusive'}, 'error'), ' ', error)),
    data.scenarios.length > 1 && table(['Verdict', 'Scenario', 'Broken checks'], data.scenarios.map(scenario =>
      [verdict(scenario), scenario.name, scenario.failures.map(failure => [linkTo(failure, failure.check), ' '])])),
    data.scenarios.map(scenarioSection))};
}

// With no page named, it opens on the first failure if there is one.
function route() {
  const [, position, event] = /^#failure-(\d+)(?:\/event-(\d+))?$/.exec(location.hash || '#failure-1') ?? [];
  const chosen = failures[position - 1];
  const page = chosen ? failurePage(chosen.scenario, chosen.failure, chosen.recording, '#failure-' + position, Number(event)) : overviewPage();
  document.title = 'kubesim: ' + (chosen ? `${chosen.scenario.name}: ${chosen.failure.check}` : data.tally);
  const current = (link, isCurrent) => fill(link, isCurrent ? {'aria-current': 'page'} : {}, []);
  document.body.replaceChildren(html('nav', {}, html('b', {}, 'kubesim'),
    current(html('a', {href: '#overview'}, 'Overview: ' + data.tally), !chosen),
    failures.map(it => current(linkTo(it.failure, `${it.scenario.name}: ${it.failure.check}`), it === chosen))), page.node);
  page.start();
}

addEventListener('hashchange', route);
route();
