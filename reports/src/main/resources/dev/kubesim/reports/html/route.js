// The way between pages.

const data = JSON.parse(document.getElementById('data').textContent);
// An event's number means something only in its own trace, so a failure's address names that.
const failures = data.scenarios.flatMap((scenario, i) => scenario.failures.map((failure, j) =>
  ({id: `${scenario.name}-${failure.traceDigest.slice(0, 8)}`, scenario, failure, recording: data.recordings[i][j]})));
let page;

function navigation(chosen) {
  return html('nav', {}, html('b', {}, 'kubesim'),
    html('a', {href: '#overview', ...(chosen ? {} : {'aria-current': 'page'})}, 'Overview: ' + data.tally),
    chosen && failures.length > 1 && html('select', {'aria-label': 'Failure', change: ({target}) => Address.go({failure: failures[target.selectedIndex].id})},
      failures.map(it => html('option', it === chosen ? {selected: ''} : {}, `${it.scenario.name}: ${it.failure.check}`))));
}

/** With no address, it opens on the first failure if there is one. */
function route() {
  Address.forget();
  const address = Address.read();
  const chosen = location.hash ? failures.find(it => it.id === address.failure) : failures[0];
  if (!page || page.id !== chosen?.id) {
    page = chosen ? new FailurePage(chosen) : new OverviewPage(data, failures);
    document.title = page.title + ' · kubesim';
    document.body.replaceChildren(navigation(chosen), page.node);
  }
  const isKnown = chosen || !location.hash || 'overview' in address || 'scenario' in address;
  page.open(isKnown ? address : {failure: address.failure ?? location.hash});
}

addEventListener('hashchange', route);
addEventListener('click', Address.flush, true);
addEventListener('keydown', key => page.press?.(key));
route();
