// One failing run, with the links between its events worked out.

class Run {
  /** A delivery that took longer than any ordinary one. */
  static LATE_SECONDS = 0.02;
  /** So many events between two rows are worth a mark. */
  static GAP = 50;

  /** `lines` are those of the console's story. */
  constructor(recording, lines) {
    Object.assign(this, {replicas: recording.replicas, leaders: recording.leaders});
    this.log = recording.log.map(([time, who, text]) => ({time, who, text}));
    this.versions = recording.versions.map(
      ([number, kind, name, removed, changes, watchers]) => ({number, kind, name, removed, changes, watchers}));
    this.writers = new Map();
    let serverVersion = 0;
    this.events = recording.moments.map(
      ([number, time, who, what, note, summary, sort, ofCluster, object, site, reconcile, code, written, kind, seen, parents]) => {
        serverVersion = Math.max(serverVersion, seen, written.at(-1) ?? 0);
        const event = {number, time, who, what, note, summary: summary || what, sort, ofCluster: !!ofCluster, object, site, reconcile,
          code, written, kind, seen, parents, serverVersion};
        written.forEach(version => this.writers.set(version, event));
        return event;
      });
    this.byNumber = new Map(this.events.map(event => [event.number, event]));
    this.steps = lines.map((line, index) =>
      ({...line, index, events: (recording.steps[index] ?? []).map(number => this.event(number)).filter(event => event)}));
    this.steps.forEach(step => step.events.forEach(event => event.step ??= step));
    this.processes = [...new Set(this.events.filter(event => this.isOfProcess(event)).map(event => event.who))].sort();
    this.lanes = ['scenario', ...(this.events.some(event => event.ofCluster) ? ['cluster'] : []), 'API server', ...this.processes];
    this.serverLane = this.lanes.indexOf('API server');
  }

  isOfProcess(event) {
    return !event.ofCluster && event.sort !== 'step' && event.sort !== 'fault';
  }

  laneOf(event) {
    return this.isOfProcess(event) ? this.lanes.lastIndexOf(event.who) : event.ofCluster ? 1 : 0;
  }

  /** The class that gives a process its colour. */
  colour(process) {
    return this.processes.includes(process) ? 'p' + this.processes.indexOf(process) % 3 : '';
  }

  event(number) {
    return this.byNumber.get(number);
  }

  version(number) {
    const found = this.versions[firstFrom(this.versions, number, version => version.number)];
    return found?.number === number ? found : undefined;
  }

  /** Those that were kept, each with its relation. */
  parentsOf(event) {
    return event.parents.map(([number, relation]) => ({relation, event: this.event(number)})).filter(parent => parent.event);
  }

  /** The events that this one woke, or that read what it brought. */
  childrenOf(event) {
    return this.events.filter(other => other.parents.some(([number, relation]) => number === event.number && relation !== 'lacked'));
  }

  /** The write that a delivery tells of. */
  sourceOf(event) {
    return event.sort === 'delivery' && event.object ? this.writers.get(event.seen) : undefined;
  }

  isLate(event) {
    return event.time - this.sourceOf(event)?.time > Run.LATE_SECONDS;
  }

  isStale(event) {
    return event.parents.some(([, relation]) => relation === 'lacked');
  }

  /** What is out of the ordinary about an event, as pairs of a style and a few words. */
  marksOf(event) {
    return [
      this.isStale(event) && ['warning', 'stale'],
      this.isLate(event) && ['warning', seconds(event.time - this.sourceOf(event).time) + ' late'],
      event.code >= 400 && ['refused', String(event.code)]].filter(mark => mark);
  }

  /** A test for the events about what a user typed, such as `Pod`, `Pod shop-1`, `greeting/hello` or `shop`. */
  matcher(text) {
    const words = text.toLowerCase().split(/[\s/]+/).filter(word => word);
    if (!words.length) return () => true;
    const kindOf = name => name.split(' ')[0].toLowerCase();
    const names = this.objectNames();
    const kind = names.map(kindOf).find(it => it === words[0] || it + 's' === words[0]);
    const exact = names.filter(name => name.toLowerCase() === text.trim().toLowerCase() && name.includes(' '));
    const chosen = new Set(exact.length ? exact : names.filter(name =>
      (!kind || kindOf(name) === kind) && words.slice(kind ? 1 : 0).every(word => name.toLowerCase().includes(word))));
    const kinds = new Set([...chosen].map(kindOf));
    return event => event.sort === 'read' ? kinds.has(event.kind.toLowerCase())
      : chosen.has(event.object) || (event.sort === 'fault' && chosen.size > 0);
  }

  objectNames() {
    return this.names ??= [...new Set(this.events.map(event => event.object))].filter(name => name).sort();
  }

  /** For each kind, the version that a process had been told of by an event. */
  sights(process, number) {
    const seen = new Map();
    for (let index = firstFrom(this.events, number, event => event.number); index >= 0; index--) {
      const event = this.events[index];
      if (event.who !== process || event.ofCluster) continue;
      if (event.sort === 'start' || event.sort === 'end') break;
      if (event.kind && !seen.has(event.kind)) seen.set(event.kind, event.seen);
    }
    return seen;
  }

  /** The version of each object of a kind that a process watches, as of a resourceVersion. */
  objectsAt(process, kind, resourceVersion) {
    const objects = new Map();
    for (const version of this.versions) {
      if (version.number > resourceVersion) break;
      if (version.kind !== kind) continue;
      if (version.removed || !version.watchers.includes(process)) objects.delete(version.name);
      else objects.set(version.name, version.number);
    }
    return objects;
  }

  /** What a process logged in the event's reconcile; or else its last lines by then. */
  linesAround(event, process) {
    const own = this.log.filter(line => line.who === process);
    const span = event.reconcile && !event.ofCluster ? this.events.filter(other => other.reconcile === event.reconcile) : [];
    const within = span.length ? own.filter(line => line.time >= span[0].time && line.time <= span.at(-1).time) : [];
    return within.length ? within : own.filter(line => line.time <= event.time).slice(-8);
  }
}
