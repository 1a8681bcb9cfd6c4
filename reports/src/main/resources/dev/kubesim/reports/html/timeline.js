// The events as rows, beside a lane for each party. Only the rows in view exist.

class Timeline {
  static MOST_ARROWS = 150;
  /** Below this width there are no lanes, and a row has two lines. */
  static NARROW = 520;
  static LONGEST_NAME = 16;

  constructor(run, onSelect) {
    Object.assign(this, {run, onSelect, rows: [], arrows: [], index: -1, rowHeight: 26});
    this.sheet = html('div', {class: 'sheet', role: 'presentation'});
    this.list = html('div', {class: 'events', role: 'listbox', tabindex: 0, 'aria-label': 'Events',
      scroll: () => this.draw(), keydown: key => this.press(key)}, this.sheet);
    this.node = html('div', {class: 'timeline'},
      html('div', {class: 'lanes'}, 'Lanes: ', run.lanes.map((lane, index) =>
        html('span', {class: index === run.serverLane ? 'server' : index > run.serverLane ? run.colour(lane) : ''}, lane))), this.list);
    new ResizeObserver(() => requestAnimationFrame(() => this.node.isConnected && this.resize())).observe(this.list);
  }

  measure() {
    const width = this.list.clientWidth;
    const narrow = width < Timeline.NARROW;
    this.laneWidth = narrow ? 0 : Math.min(40, Math.floor(width / 4 / this.run.lanes.length));
    this.rowHeight = narrow ? 46 : 26;
    this.node.classList.toggle('narrow', narrow);
    this.node.style = `--gutter:${this.laneWidth * this.run.lanes.length}px;--row:${this.rowHeight}px`;
    this.sheet.style.height = this.rows.length * this.rowHeight + 'px';
    this.height = this.list.clientHeight;
  }

  resize() {
    const before = [this.rowHeight, this.height].join();
    this.measure();
    if (before !== [this.rowHeight, this.height].join()) this.reveal(true);
    else this.draw();
  }

  show(rows) {
    this.rows = rows;
    this.arrows = rows.flatMap((event, to) => {
      const source = this.run.sourceOf(event);
      if (!source) return [];
      const from = this.rowOf(source.number);
      return [{event, to, from: rows[from] === source ? from : from - 0.5}];
    });
    this.measure();
  }

  rowOf(number) {
    return firstFrom(this.rows, number, event => event.number);
  }

  /** An event that is reached by a jump goes in the middle, so that what came before and after it shows. */
  select(event, byJump) {
    this.index = event ? this.rowOf(event.number) : -1;
    this.parents = new Set(event?.parents.map(([number]) => number));
    this.reveal(byJump);
  }

  reveal(inTheMiddle) {
    const [top, room] = [this.index * this.rowHeight, this.list.clientHeight - this.rowHeight];
    this.list.scrollTop = inTheMiddle ? top - room / 2 : Math.min(top, Math.max(this.list.scrollTop, top - room));
    this.draw();
  }

  press(key) {
    const move = movement(key, Math.floor(this.list.clientHeight / this.rowHeight) - 1, this.rows.length);
    if (move === undefined) return;
    key.preventDefault();
    this.onSelect(this.rows[Math.max(0, Math.min(this.rows.length - 1, this.index + move))]);
  }

  draw() {
    const first = Math.max(0, Math.floor(this.list.scrollTop / this.rowHeight) - 2);
    const last = Math.min(this.rows.length, first + Math.ceil(this.list.clientHeight / this.rowHeight) + 5);
    const visible = this.rows.slice(first, last);
    this.sheet.replaceChildren(...visible.map((event, offset) => this.row(event, first + offset)),
      this.rows.length ? this.lanes(visible, first, last) : html('p', {class: 'empty'}, 'No event matches.'));
    this.list.setAttribute('aria-activedescendant', 'event-' + this.rows[this.index]?.number);
  }

  row(event, index) {
    const hidden = event.number - this.rows[index - 1]?.number - 1;
    const styles = [event.sort, event.step && 'matters', this.parents?.has(event.number) && 'parent', hidden >= Run.GAP && 'after-gap',
      this.run.isOfProcess(event) && this.run.processes.length === 1 && 'of-the-one'];
    return html('div', {id: 'event-' + event.number, class: 'event ' + styles.filter(style => style).join(' '), role: 'option',
      'aria-posinset': index + 1, 'aria-setsize': this.rows.length, 'aria-selected': index === this.index,
      style: `top:${index * this.rowHeight}px`, title: `${event.who} ${event.what}`, click: () => this.onSelect(event)},
    html('span', {class: 'time'}, seconds(event.time)),
    html('span', {class: 'who ' + this.run.colour(event.who)}, this.shortened(event.who)),
    html('span', {class: 'what'}, event.summary),
    hidden >= Run.GAP && tag('quiet', `after ${hidden.toLocaleString('en')} hidden`),
    this.run.marksOf(event).map(([style, text]) => tag(style, text)),
    html('span', {class: 'note'}, event.note));
  }

  /** Replicas differ only at the end of their names. */
  shortened(who) {
    return this.laneWidth && who.length > Timeline.LONGEST_NAME ? '…' + who.slice(1 - Timeline.LONGEST_NAME) : who;
  }

  lanes(visible, first, last) {
    const x = lane => (lane + 0.5) * this.laneWidth;
    const y = row => (row - first + 0.5) * this.rowHeight;
    const height = (last - first) * this.rowHeight;
    const server = x(this.run.serverLane);
    const head = (atX, atY, sign) => `M${atX - 10 * sign},${atY - 3}l${5 * sign},3l${-5 * sign},3`;
    const arrows = this.arrows.filter(arrow => arrow.to >= first && arrow.from < last).slice(0, Timeline.MOST_ARROWS);
    return svg('svg', {class: 'gutter', width: this.laneWidth * this.run.lanes.length, height, style: `top:${first * this.rowHeight}px`, 'aria-hidden': true},
      this.run.lanes.map((_, lane) => svg('path', {class: lane === this.run.serverLane ? 'lane server' : 'lane', d: `M${x(lane)},0V${height}`})),
      arrows.map(({event, from, to}) => {
        const [end, top, bottom] = [x(this.run.laneOf(event)), Math.max(y(from), -4 * height), Math.min(y(to), 5 * height)];
        const [sign, bend] = [Math.sign(end - server), (server + end) / 2];
        return svg('path', {class: `arrow${this.run.isLate(event) ? ' late' : ''}${to === this.index || from === this.index ? ' chosen' : ''}`,
          d: `M${server},${top}C${bend},${top} ${server},${bottom} ${end - 5 * sign},${bottom}${head(end, bottom, sign)}`});
      }),
      visible.map((event, offset) => {
        const [own, at] = [x(this.run.laneOf(event)), y(first + offset)];
        const sends = event.sort === 'request' || event.written.length > 0;
        return [sends && svg('path', {class: 'send', d: `M${own},${at}H${server}${head(server, at, Math.sign(server - own))}`}),
          event.written.length > 0 && svg('rect', {class: 'stored', x: server - 3.5, y: at - 3.5, width: 7, height: 7}),
          svg('circle', {class: `dot ${event.sort} ${this.run.colour(event.who)}`, cx: own, cy: at, r: 4})];
      }));
  }
}
