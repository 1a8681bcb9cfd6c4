// Replica counts and leaders over the run. Its axis is the order of events, as most of a run's time is idle.

class Plot {
  static LEFT = 34;
  static HEIGHT = 96;

  constructor(run, onPick) {
    Object.assign(this, {run, onPick, shown: 0});
    this.node = html('section', {class: 'plots', 'aria-label': 'Replicas and leaders'});
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(this.node);
  }

  fit() {
    if (this.node.isConnected && this.node.clientWidth !== this.width) this.draw();
  }

  x(number) {
    const events = this.run.events;
    return Plot.LEFT + (this.width - Plot.LEFT - 12) * firstFrom(events, number, event => event.number) / Math.max(1, events.length - 1);
  }

  draw() {
    this.width = this.node.clientWidth;
    const plots = [
      ...[...Map.groupBy(this.run.replicas, series => series.owner)].map(([owner, lines]) => [owner, () => this.replicas(owner, lines)]),
      ...[...Map.groupBy(this.run.leaders, term => term.lease)].map(([lease, terms]) => ['Holder of Lease ' + lease, () => this.leaders(lease, terms)])];
    if (!plots.length) return;
    const change = ({target}) => {
      this.shown = target.selectedIndex;
      this.draw();
      this.node.querySelector('select').focus();
    };
    const [keys, picture] = plots[this.shown][1]();
    this.node.replaceChildren(html('figure', {}, html('figcaption', {}, plots.length === 1 ? html('b', {}, plots[0][0]) :
      html('select', {'aria-label': 'Plot', change}, plots.map(([name], index) => html('option', index === this.shown ? {selected: ''} : {}, name))),
    keys), picture));
    this.select(this.selected);
  }

  key(style, text) {
    return html('span', {class: 'key'}, svg('svg', {width: 22, height: 8}, svg('path', {class: 'line ' + style, d: 'M0,4H22'})), text);
  }

  replicas(owner, lines) {
    const most = lines.reduce((high, line) => line.points.reduce((soFar, point) => Math.max(soFar, point[1]), high), 1);
    const y = value => 8 + (Plot.HEIGHT - 30) * (1 - value / most);
    const style = line => line.measure === 'cached' ? 'cached ' + this.run.colour(line.process) : line.measure;
    const order = ['actual', 'desired', 'cached'];
    lines.sort((one, other) => order.indexOf(one.measure) - order.indexOf(other.measure));
    const path = line => line.points.map(([number, value], index) => value < 0 ? '' :
      `${index && line.points[index - 1][1] >= 0 ? 'V' : `M${this.x(number)},`}${y(value)}` +
      `H${this.x(line.points[index + 1]?.[0] ?? this.run.events.at(-1).number)}`).join('');
    return [lines.map(line => this.key(style(line), line.process ? 'cached by ' + line.process : line.measure)),
      this.frame(Plot.HEIGHT, owner,
        [...new Set([0, Math.round(most / 2), most])].map(value => [
          svg('path', {class: 'grid', d: `M${Plot.LEFT},${y(value)}H${this.width - 12}`}),
          svg('text', {x: Plot.LEFT - 6, y: y(value) + 4, 'text-anchor': 'end'}, String(value))]),
        lines.map(line => svg('path', {class: 'line ' + style(line), d: path(line)})))];
  }

  leaders(lease, terms) {
    return [[...new Set(terms.map(term => term.process))].map(process => this.key('cached ' + this.run.colour(process), process)),
      this.frame(46, 'Holders of ' + lease, terms.map(term => {
        const [x, width] = [this.x(term.from), Math.max(2, this.x(term.until) - this.x(term.from) - 1)];
        const times = [term.from, term.until].map(number => seconds((this.run.event(number) ?? this.run.events[0]).time)).join(' to ');
        return svg('svg', {x, y: 4, width, height: 20}, svg('title', {}, `${term.process}, ${times}`),
          svg('rect', {class: 'term ' + this.run.colour(term.process), width, height: 20, rx: 3}),
          width > 8 * term.process.length && svg('text', {class: 'leader', x: 6, y: 14}, term.process));
      }))];
  }

  frame(height, label, ...content) {
    const events = this.run.events;
    const ticks = Math.max(1, Math.floor(this.width / 130));
    this.cursor = svg('path', {class: 'cursor', d: `M0,0V${height - 18}`});
    const pick = click => {
      const share = (click.clientX - this.node.getBoundingClientRect().left - Plot.LEFT) / (this.width - Plot.LEFT - 12);
      this.onPick(events[Math.round(Math.max(0, Math.min(1, share)) * (events.length - 1))]);
    };
    return svg('svg', {width: this.width, height, role: 'img', 'aria-label': label, click: pick},
      content,
      events.filter(event => event.sort === 'fault').slice(0, 100).map(fault => svg('path',
        {class: 'fault-mark', d: `M${this.x(fault.number)},0V${height - 18}`}, svg('title', {}, fault.what))),
      this.cursor,
      Array.from({length: ticks + 1}, (_, tick) => {
        const event = events[Math.round(tick * (events.length - 1) / ticks)];
        return svg('text', {x: this.x(event.number), y: height - 5, 'text-anchor': tick === 0 ? 'start' : tick === ticks ? 'end' : 'middle'},
          seconds(event.time));
      }));
  }

  select(event) {
    this.selected = event;
    if (event) this.cursor?.setAttribute('transform', `translate(${this.x(event.number)})`);
  }
}
