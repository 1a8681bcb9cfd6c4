// The overview: a line for each scenario, which opens on its coverage and health.

const VERDICTS = ['violated', 'inconclusive', 'held'];

const chips = (names, style = '') => names.length ? names.map(name => [html('span', {class: 'chip ' + style}, name), ' ']) : 'none';

function healthOf(health, words) {
  const number = value => value.toLocaleString('en', {maximumFractionDigits: 1});
  const figures = Object.entries(words).map(([label, [name, isTime]]) => {
    const figure = health.figures[label];
    return [name, ...(figure ? [figure.mean, figure.most].map(isTime ? seconds : number) : ['not seen', 'not seen'])];
  });
  const several = Object.keys(health.rbac).length > 1;
  const requests = health.requests.map(row => [`${several ? row.controller + ': ' : ''}${row.verb} ${row.resource}`, number(row.mean), number(row.most)]);
  const list = values => `[${values.map(value => JSON.stringify(value)).join(', ')}]`;
  const rules = Object.entries(health.rbac).map(([controller, own]) => `# ${controller}\nrules:\n` + own.map(rule =>
    `  - apiGroups: ${list(rule.apiGroups)}\n    resources: ${list(rule.resources)}\n    verbs: ${list(rule.verbs)}\n`).join(''));
  return html('div', {class: 'health'},
    table(['Health of a run', 'Mean', 'Most'], figures, {class: 'figures'}),
    table(['Requests in a run', 'Mean', 'Most'], requests, {class: 'figures'}),
    html('section', {class: 'rbac'}, html('h3', {}, 'RBAC rules that were used'),
      rules.length ? copyable(html('pre', {}, rules.join('\n')), 'the RBAC rules') : 'none'));
}

class OverviewPage {
  constructor(data, failures) {
    Object.assign(this, {data, failures, title: data.tally});
    const scenarios = data.scenarios.toSorted((one, other) => VERDICTS.indexOf(one.verdict) - VERDICTS.indexOf(other.verdict));
    this.sections = new Map(scenarios.map(scenario => [scenario, this.section(scenario)]));
    this.lost = html('p', {class: 'error', role: 'alert'});
    this.node = html('main', {class: 'overview'}, this.lost, html('h1', {}, data.tally),
      data.errors.map(error => html('p', {class: 'refusal'}, html('span', {class: 'verdict inconclusive'}, 'error'), ' ', error)),
      [...this.sections.values()]);
  }

  open({failure, scenario: name}) {
    const named = [...this.sections].filter(([scenario]) => scenario.name === name);
    const missing = failure ?? (named.length ? '' : name);
    this.lost.textContent = missing ? `This report does not have ${missing}. The link may be to another run's report.` : '';
    for (const [, section] of this.sections.size === 1 ? this.sections : named) section.open = true;
    named[0]?.[1].scrollIntoView({block: 'nearest'});
  }

  linkTo(failure) {
    return html('a', {href: Address.of({failure: this.failures.find(it => it.failure === failure).id})}, failure.check);
  }

  section(scenario) {
    const explored = this.data.explored[this.data.scenarios.indexOf(scenario)];
    const notes = [...scenario.advice.map(text => ['Advice', text]), ...scenario.warnings.map(text => ['Warning', text])];
    const toggle = ({target}) => target.open && !this.lost.textContent && Address.note({scenario: scenario.name});
    return html('details', {class: 'scenario', toggle},
      html('summary', {}, html('span', {class: 'verdict ' + scenario.verdict}, scenario.verdict), html('b', {}, scenario.name),
        html('span', {class: 'gist'}, scenario.failures.map(failure => html('div', {}, this.linkTo(failure), ': found ' + failure.found)), scenario.inconclusive?.reason),
        html('span', {class: 'count'}, `${counted(scenario.runsMade, 'run')} in ${scenario.wallSeconds.toFixed(1)}s`,
          notes.length > 0 && `, ${counted(notes.length, 'note')}`)),
      html('dl', {},
        scenario.failures.map(failure => [html('dt', {}, 'Broken'), html('dd', {}, this.linkTo(failure), `: expected ${failure.expected}; found ${failure.found}`)]),
        scenario.inconclusive && [html('dt', {}, 'Why'),
          html('dd', {}, scenario.inconclusive.reason, scenario.inconclusive.details && html('pre', {}, scenario.inconclusive.details))],
        notes.map(([name, text]) => [html('dt', {}, name), html('dd', {}, text)]),
        explored && [html('dt', {}, 'Explored'), html('dd', {}, html('pre', {}, explored))],
        html('dt', {}, 'Faults fired'), html('dd', {}, chips(scenario.faultsFired)),
        html('dt', {}, 'Checks judged'), html('dd', {}, chips(scenario.checksJudged)),
        html('dt', {}, 'Not applicable'), html('dd', {}, chips(scenario.checksNotApplicable, 'idle'))),
      scenario.runsMade > 0 && healthOf(scenario.health, this.data.figures));
  }
}
