// The steps that matter, in the console's words.

class Story {
  constructor(run, onSelect) {
    Object.assign(this, {run, onSelect});
    this.rows = run.steps.map(step => this.row(step));
    this.list = html('div', {class: 'story', role: 'listbox', tabindex: 0, 'aria-label': 'Steps that matter', keydown: key => this.press(key)},
      run.steps.map((step, index) => [this.gap(run.steps[index - 1], step), this.rows[index]]));
    this.node = this.list;
  }

  /** The event that a step opens on: a read that was stale, or else its last. */
  static eventOf(run, step) {
    return step.events.findLast(event => run.isStale(event)) ?? step.events.at(-1);
  }

  row(step) {
    const marks = new Map(step.events.flatMap(event => this.run.marksOf(event)).map(([style, text]) => [text, style]));
    const said = step.what + step.note;
    const styles = [...new Set(marks.values()), step.events[0]?.sort];
    return html('div', {id: 'step-' + (step.index + 1), class: 'line-of-story ' + styles.join(' '), role: 'option', click: () => this.choose(step)},
      html('span', {class: 'time'}, seconds(step.seconds)),
      html('span', {class: 'who'}, step.who),
      html('span', {class: 'told'}, html('span', {class: 'what'}, step.what), html('span', {class: 'note'}, step.note),
        [...marks].filter(([text]) => !said.includes(text)).slice(0, 1).map(([text, style]) => tag(style, text))));
  }

  gap(before, step) {
    const between = step.events[0]?.number - before?.events.at(-1)?.number - 1;
    return between >= Run.GAP && html('div', {class: 'gap', role: 'presentation'}, `${counted(between, 'other event')}`);
  }

  choose(step) {
    this.step = step;
    this.mark();
    this.onSelect(Story.eventOf(this.run, step));
  }

  /** Two steps may share an event, and then the one that was chosen stays so. */
  select(event) {
    if (!this.step?.events.includes(event)) this.step = event?.step;
    this.mark();
  }

  mark() {
    this.rows.forEach((row, index) => row.setAttribute('aria-selected', index === this.step?.index));
    const row = this.rows[this.step?.index];
    if (!row) return;
    this.list.setAttribute('aria-activedescendant', row.id);
    this.list.scrollTop = Math.min(row.offsetTop, Math.max(this.list.scrollTop, row.offsetTop + row.offsetHeight - this.list.clientHeight));
  }

  press(key) {
    const steps = this.run.steps;
    const move = movement(key, steps.length, steps.length);
    if (move === undefined) return;
    key.preventDefault();
    this.choose(steps[Math.max(0, Math.min(steps.length - 1, (this.step?.index ?? 0) + move))]);
  }
}
