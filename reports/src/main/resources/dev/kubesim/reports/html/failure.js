// The page of one failure.

class FailurePage {
  /** Each shows all that the one before it does. */
  static VIEWS = [
    {id: '', name: 'Steps that matter', has: event => event.step},
    {id: 'controllers', name: 'Controllers', has: event => event.step || ((!event.ofCluster || event.written.length > 0) && event.sort !== 'reply')},
    {id: 'all', name: 'Every event', has: () => true}];

  constructor({id, scenario, failure, recording}) {
    const run = new Run(recording, failure.steps);
    Object.assign(this, {id, run, title: `${scenario.name}: ${failure.check}`});
    this.story = new Story(run, event => this.choose(event));
    this.timeline = new Timeline(run, event => this.choose(event));
    this.timeline.list.addEventListener('scroll', () => this.note());
    this.plot = new Plot(run, event => this.jump(event));
    this.tabs = FailurePage.VIEWS.map((view, index) =>
      html('button', {type: 'button', click: () => this.switchTo(index), ...(index || run.steps.length ? {} : {disabled: ''})}, view.name));
    this.filter = html('input', {id: 'filter', type: 'search', list: 'objects', placeholder: 'Filter by kind or name', 'aria-label': 'Filter by kind or name',
      input: () => this.refilter(), keydown: key => key.key === 'Enter' && this.focus()});
    this.count = html('span', {class: 'count', role: 'status'});
    this.holder = html('div', {class: 'holder'});
    this.panel = html('aside', {class: 'detail', tabindex: 0, 'aria-label': 'The selected event'});
    this.node = html('main', {class: 'failure'},
      html('div', {class: 'screen'}, FailurePage.heading(scenario, failure, recording),
        html('div', {class: 'panes'},
          html('section', {class: 'run'},
            html('div', {class: 'controls'}, html('div', {class: 'tabs', role: 'group', 'aria-label': 'Show'}, this.tabs), this.filter,
              html('datalist', {id: 'objects'}, run.objectNames().slice(0, 500).map(name => html('option', {value: name}))), this.count),
            this.holder, this.plot.node,
            html('div', {class: 'keys'}, [['↑↓', 'move'], ['p', 'parent'], ['w', 'write'], ['a', 'show more'], ['/', 'filter']]
              .map(([key, action]) => html('span', {}, html('kbd', {}, key), ' ' + action)))),
          this.panel)),
      [...Map.groupBy(run.log, line => line.who)].map(([process, lines]) =>
        html('details', {}, html('summary', {}, `Log of ${process}, ${counted(lines.length, 'line')}`), logLines(lines, ''))));
  }

  static heading(scenario, failure, recording) {
    const fact = (name, value) => value && [html('dt', {}, name), html('dd', {}, value)];
    return html('header', {},
      html('h1', {}, html('span', {class: 'verdict violated'}, 'violated'), ` ${scenario.name}: `, html('code', {}, failure.check), ' ',
        html('small', {class: 'count'}, `run ${failure.run}, seed ${failure.seed}`)),
      html('dl', {}, fact('Expected', failure.expected), fact('Found', failure.found), fact('Needs', recording.needs),
        fact('Details', failure.details && html('pre', {class: 'details'}, failure.details)),
        fact('Likely cause', failure.likelyCause), fact('Usual fix', failure.usualFix),
        fact('Replay', recording.command && copyable(html('code', {}, recording.command), 'the replay command'))));
  }

  /** Shows what an address names, with as many more events as it takes for that very one to be among them. */
  open({event, show, filter = ''}) {
    const {steps, events} = this.run;
    const named = this.run.event(Number(event));
    const step = steps.findLast(it => it.events.some(one => this.run.isStale(one))) ?? steps.at(-1);
    this.selected = named ?? (step && Story.eventOf(this.run, step)) ?? events.at(-1);
    this.filter.value = named && !this.run.matcher(filter)(named) ? '' : filter;
    this.view = Math.max(steps.length && !this.filter.value ? 0 : 1, FailurePage.VIEWS.findIndex(view => view.id === show));
    while (this.selected && !FailurePage.VIEWS[this.view].has(this.selected)) this.view++;
    this.panel.classList.toggle('asked', !!named);
    const scroll = history.state?.scroll;
    this.plot.fit();
    this.refresh();
    if (named) this.node.querySelector('[role=option][aria-selected=true]')?.scrollIntoView({block: 'nearest'});
    if (event && !named) this.panel.prepend(html('p', {class: 'error'}, `This run has no event ${event}.`));
    if (scroll !== undefined) this.timeline.list.scrollTop = scroll;
    this.focus();
  }

  refresh() {
    const {events} = this.run;
    this.tabs.forEach((tab, index) => tab.setAttribute('aria-pressed', index === this.view));
    this.list = this.view ? this.timeline : this.story;
    if (this.holder.firstChild !== this.list.node) this.holder.replaceChildren(this.list.node);
    this.holder.classList.toggle('long', this.view > 0);
    const rows = events.filter(FailurePage.VIEWS[this.view].has).filter(this.run.matcher(this.filter.value));
    if (!rows.includes(this.selected) && rows.length) {
      this.selected = rows[Math.min(rows.length - 1, firstFrom(rows, this.selected?.number ?? 0, event => event.number))];
    }
    const total = events.at(-1)?.number ?? 0;
    this.count.textContent = `${rows.length.toLocaleString('en')} of ${counted(total, 'event')}` +
      (total > events.length ? `; ${(total - events.length).toLocaleString('en')} early ones were not kept` : '');
    if (this.view) this.timeline.show(rows);
    this.describe(true);
  }

  describe(byJump) {
    const event = this.selected;
    this.list.select(event, byJump);
    this.plot.select(event);
    this.panel.dataset.event = event?.number;
    this.panel.replaceChildren(...!event ? [] : [
      html('header', {}, html('h3', {}, `Event ${event.number} at ${seconds(event.time)}`),
        html('a', {class: 'link', href: Address.of({failure: this.id, event: event.number})}, 'Link'),
        html('button', {type: 'button', class: 'close', click: () => this.panel.classList.remove('asked')}, 'Close')),
      html('div', {}, detail(this.run, event, other => Address.of(this.address(other))))]);
    this.panel.scrollTop = 0;
  }

  address(event) {
    return {failure: this.id, event: event?.number, show: FailurePage.VIEWS[this.view].id, filter: this.filter.value};
  }

  note() {
    if (this.node.isConnected) Address.note(this.address(this.selected), this.view ? this.timeline.list.scrollTop : undefined);
  }

  choose(event) {
    this.selected = event ?? this.selected;
    this.panel.classList.add('asked');
    this.describe(false);
    this.note();
  }

  /** Back undoes it. */
  jump(event) {
    if (!event) return;
    this.note();
    Address.go(this.address(event));
    this.focus();
  }

  switchTo(view) {
    this.note();
    Address.flush();
    this.view = view;
    if (!view) this.filter.value = '';
    this.refresh();
    history.pushState({}, '', Address.of(this.address(this.selected)));
    this.focus();
  }

  refilter() {
    this.view = Math.max(1, this.view);
    this.refresh();
    this.note();
  }

  focus() {
    this.list.list.focus({preventScroll: true});
  }

  press(key) {
    if (key.target.matches('input, select') || key.ctrlKey || key.metaKey || key.altKey) return;
    const action = {
      '/': () => this.filter.focus(),
      a: () => this.switchTo((this.view + 1) % FailurePage.VIEWS.length || (this.run.steps.length ? 0 : 1)),
      p: () => this.jump(this.selected && this.run.parentsOf(this.selected)[0]?.event),
      w: () => this.jump(this.selected && this.run.sourceOf(this.selected))}[key.key];
    if (!action) return;
    key.preventDefault();
    action();
  }
}
