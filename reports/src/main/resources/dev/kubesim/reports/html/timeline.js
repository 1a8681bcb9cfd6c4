// The events as rows, beside a lane for each party. Only the rows in view exist.

class Timeline {
  static ROW = 26;
  static MOST_ARROWS = 150;
  /** A delivery that took longer than any ordinary one. */
  static LATE_SECONDS = 0.02;

  /** `onJump` is asked to show an event that may not be among the rows. */
  constructor(run, onSelect, onJump) {
    Object.assign(this, {run, onSelect, onJump, rows: [], index: 0});
    this.laneWidth = Math.max(24, Math.min(78, Math.floor(410 / run.lanes.length)));
    this.gutter = this.laneWidth * run.lanes.length;
    this.sheet = html('div', {class: 'sheet', role: 'presentation'});
    this.list = html('div', {class: 'events', role: 'listbox', tabindex: 0, 'aria-label': 'Events',
      scroll: () => this.draw(), keydown: key => this.press(key)}, this.sheet);
    this.node = html('section', {class: 'timeline', style: `--lane:${this.laneWidth}px;--gutter:${this.gutter}px`},
      html('div', {class: 'lanes'}, run.lanes.map(lane => html('span', {title: lane}, lane))), this.list);
    new ResizeObserver(() => this.reveal()).observe(this.list);
  }

  /** Shows these events, and selects the one nearest to a number. */
  show(rows, number) {
    this.rows = rows;
    this.arrows = rows.flatMap((event, to) => {
      const source = this.run.sourceOf(event);
      if (!source) return [];
      const from = this.rowOf(source.number);
      return [{event, to, from: rows[from] === source ? from : from - 0.5, late: event.time - source.time > Timeline.LATE_SECONDS}];
    });
    this.sheet.style.height = rows.length * Timeline.ROW + 'px';
    this.select(this.rowOf(number));
  }

  rowOf(number) {
    return firstFrom(this.rows, number, event => event.number);
  }

  select(index) {
    this.index = Math.max(0, Math.min(this.rows.length - 1, index));
    this.reveal();
    this.onSelect(this.rows[this.index]);
  }

  reveal() {
    const top = this.index * Timeline.ROW;
    this.list.scrollTop = Math.min(top, Math.max(this.list.scrollTop, top + Timeline.ROW - this.list.clientHeight));
    this.draw();
  }

  press(key) {
    const page = Math.floor(this.list.clientHeight / Timeline.ROW) - 1;
    const source = this.rows[this.index] && this.run.sourceOf(this.rows[this.index]);
    const move = {ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, PageDown: page, PageUp: -page, Home: -this.rows.length,
      End: this.rows.length, w: 0}[key.key];
    if (move === undefined || key.ctrlKey || key.metaKey || key.altKey) return;
    key.preventDefault();
    if (key.key === 'w' && source) this.onJump(source);
    else this.select(this.index + move);
  }

  draw() {
    const first = Math.max(0, Math.floor(this.list.scrollTop / Timeline.ROW) - 2);
    const last = Math.min(this.rows.length, first + Math.ceil(this.list.clientHeight / Timeline.ROW) + 5);
    const visible = this.rows.slice(first, last);
    this.sheet.replaceChildren(...visible.map((event, offset) => this.row(event, first + offset)),
      this.rows.length ? this.lanes(visible, first, last) : html('p', {class: 'empty'}, 'No event matches.'));
    this.list.setAttribute('aria-activedescendant', 'event-' + this.rows[this.index]?.number);
  }

  row(event, index) {
    const source = this.run.sourceOf(event);
    const late = source && event.time - source.time > Timeline.LATE_SECONDS;
    return html('div', {id: 'event-' + event.number, class: 'event ' + event.sort, role: 'option', 'aria-posinset': index + 1,
      'aria-setsize': this.rows.length, 'aria-selected': index === this.index, style: `top:${index * Timeline.ROW}px`,
      'aria-label': `${seconds(event.time)} ${event.who} ${this.words(event)}`, click: () => this.select(index)},
    html('span', {class: 'time'}, seconds(event.time)),
    html('span', {class: 'what', title: `${event.who} ${event.what}`},
      event.ofCluster && html('i', {}, event.who + ' '), this.words(event)),
    late && html('span', {class: 'late'}, seconds(event.time - source.time) + ' late'),
    html('span', {class: 'note'}, event.note));
  }

  /** A write is told by what it did, and its request is in the panel. */
  words(event) {
    if (event.sort !== 'request' || !event.written.length) return event.what;
    const holder = this.run.version(event.written[0])?.changes.find(([path]) => path === 'spec.holderIdentity');
    if (holder) return `${holder[2].length > 2 ? 'takes' : 'gives up'} ${event.object}`;
    const verb = {POST: 'creates', DELETE: 'deletes'}[event.what.split(' ')[0]] ?? (/ -> 201\b/.test(event.what) ? 'creates' : 'updates');
    const part = /^\S+ [^ ?]*\/(status|scale|binding|eviction)[ ?]/.exec(event.what)?.[1];
    return `${part ? `writes the ${part} of` : verb} ${event.object}`;
  }

  lanes(visible, first, last) {
    const x = lane => (lane + 0.5) * this.laneWidth;
    const y = row => (row - first + 0.5) * Timeline.ROW;
    const height = (last - first) * Timeline.ROW;
    const server = x(this.run.serverLane);
    const head = (atX, atY, sign) => `M${atX - 11 * sign},${atY - 4}l${7 * sign},4l${-7 * sign},4`;
    const arrows = this.arrows.filter(arrow => arrow.to >= first && arrow.from < last).slice(0, Timeline.MOST_ARROWS);
    return svg('svg', {class: 'gutter', width: this.gutter, height, style: `top:${first * Timeline.ROW}px`, 'aria-hidden': true},
      this.run.lanes.map((_, lane) => svg('path', {class: lane === this.run.serverLane ? 'lane server' : 'lane', d: `M${x(lane)},0V${height}`})),
      arrows.map(({event, from, to, late}) => {
        const [end, top, bottom] = [x(this.run.laneOf(event)), Math.max(y(from), -4 * height), Math.min(y(to), 5 * height)];
        const sign = Math.sign(end - server);
        const bend = server + (end - server) * 0.55;
        return svg('path', {class: `arrow${late ? ' late' : ''}${to === this.index || from === this.index ? ' chosen' : ''}`,
          d: `M${server},${top}C${bend},${top} ${end - 34 * sign},${bottom} ${end - 5 * sign},${bottom}${head(end, bottom, sign)}`});
      }),
      visible.map((event, offset) => {
        const [own, at] = [x(this.run.laneOf(event)), y(first + offset)];
        const sends = event.sort === 'request' || event.written.length > 0;
        return [sends && svg('path', {class: 'send', d: `M${own},${at}H${server}${head(server, at, Math.sign(server - own))}`}),
          event.written.length > 0 && svg('rect', {class: 'stored', x: server - 3.5, y: at - 3.5, width: 7, height: 7}),
          svg('circle', {class: 'dot ' + event.sort, cx: own, cy: at, r: 4})];
      }));
  }
}
