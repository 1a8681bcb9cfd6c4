// The page of one failure.

const SCOPES = new Map([
  ['Steps that mattered', event => event.matters],
  ['Controllers under test', event => (!event.ofCluster || event.written.length > 0) && event.sort !== 'reply'],
  ['Every event', () => true]]);

/** `address` is that of the page, and `number` that of an event to open it on, if there is one. */
function failurePage(scenario, failure, recording, address, number) {
  const run = new Run(recording);
  const panel = html('aside', {class: 'detail', tabindex: 0, 'aria-label': 'The selected event'});
  const count = html('span', {class: 'count', role: 'status'});
  // It opens on the controllers' last request or read among the steps that mattered, which is the nearest to the break.
  const told = run.events.filter(event => event.matters);
  let selected = told.findLast(event => event.sort === 'read') ?? told.findLast(event => event.sort === 'request') ?? run.events.at(-1);

  const plot = new Plot(run, picked => jump(run.event(picked)));
  const timeline = new Timeline(run, event => {
    selected = event ?? selected;
    plot.select(event);
    panel.replaceChildren(html('div', {}, event && html('a', {class: 'link', href: `${address}/event-${event.number}`}, 'Link'), detail(run, event)));
  }, jump);
  const scope = html('select', {id: 'scope', change: () => refresh()}, [...SCOPES.keys()].map(name => html('option', {}, name)));
  const filter = html('input', {id: 'filter', type: 'search', list: 'objects', placeholder: 'Kind or name', input: () => refresh(),
    keydown: key => key.key === 'Enter' && timeline.list.focus()});
  const names = run.objectNames();

  function shown() {
    const wanted = filter.value.trim().toLowerCase();
    const exact = names.some(name => name.toLowerCase() === wanted);
    const fits = name => exact ? name.toLowerCase() === wanted : wanted.split(/[\s/]+/).every(word => name.toLowerCase().includes(word));
    const chosen = new Set(names.filter(fits));
    return run.events.filter(SCOPES.get(scope.value)).filter(event => !wanted || chosen.has(event.object) || event.sort === 'fault' ||
      (event.sort === 'read' && fits(event.kind)));
  }

  /** Selects this very event, and shows as many more as that takes. */
  function jump(event) {
    while (!SCOPES.get(scope.value)(event)) scope.selectedIndex++;
    if (!shown().includes(event)) filter.value = '';
    selected = event;
    refresh();
    timeline.list.focus({preventScroll: true});
  }

  function refresh() {
    const rows = shown();
    count.textContent = `${rows.length.toLocaleString('en')} of ${counted(run.events.length, 'event')}` +
      (run.events[0]?.number > 1 ? `, after ${run.events[0].number - 1} that were not kept` : '');
    timeline.show(rows, selected?.number ?? 0);
  }

  function shortcut(key) {
    if (key.target === filter || key.ctrlKey || key.metaKey || key.altKey) return;
    if (key.key === '/') {
      key.preventDefault();
      filter.focus();
    } else if (key.key === 'a') {
      scope.selectedIndex = (scope.selectedIndex + 1) % SCOPES.size;
      refresh();
    }
  }

  const fact = (name, value) => value && [html('dt', {}, name), html('dd', {}, value)];
  const node = html('main', {class: 'failure', keydown: shortcut},
    html('h1', {}, html('span', {class: 'verdict violated'}, 'violated'), ` ${scenario.name}: `, html('code', {}, failure.check),
      html('small', {class: 'count'}, ` run ${failure.run}, seed ${failure.seed}`)),
    html('dl', {}, fact('Expected', failure.expected), fact('Found', failure.found), fact('Likely cause', failure.likelyCause),
      fact('Usual fix', failure.usualFix), fact('Details', failure.details && html('pre', {}, failure.details)),
      fact('Replay', recording.command && html('code', {}, recording.command))),
    plot.node,
    html('div', {class: 'controls'}, html('label', {}, 'Show ', scope), html('label', {}, 'Object ', filter),
      html('datalist', {id: 'objects'}, names.slice(0, 500).map(name => html('option', {value: name}))), count,
      html('span', {class: 'keys'}, [['↑↓', 'move'], ['w', 'go to the write'], ['a', 'show more'], ['/', 'filter']]
        .map(([key, action]) => [html('kbd', {}, key), ` ${action} `]))),
    html('div', {class: 'panes'}, timeline.node, panel),
    [...Map.groupBy(run.log, line => line.who)].map(([process, lines]) =>
      html('details', {}, html('summary', {}, `Log of ${process}, ${counted(lines.length, 'line')}`), logLines(lines, ''))));
  return {node, start() {
    refresh();
    timeline.list.focus({preventScroll: true});
    if (number) jump(run.event(number));
  }};
}
