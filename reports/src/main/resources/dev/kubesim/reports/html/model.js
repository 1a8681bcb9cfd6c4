// One failing run, with the links between its events worked out.

class Run {
  constructor(recording) {
    Object.assign(this, {replicas: recording.replicas, leaders: recording.leaders});
    this.log = recording.log.map(([time, who, text]) => ({time, who, text}));
    this.versions = recording.versions.map(([number, kind, name, removed, changes]) => ({number, kind, name, removed, changes}));
    this.writers = new Map();
    let serverVersion = 0;
    this.events = recording.moments.map(
      ([number, time, who, what, note, sort, ofCluster, matters, object, site, reconcile, written, kind, seen]) => {
        serverVersion = Math.max(serverVersion, seen, written.at(-1) ?? 0);
        const event = {number, time, who, what, note, sort, ofCluster: !!ofCluster, matters: !!matters, object, site, reconcile,
          written, kind, seen, serverVersion};
        written.forEach(version => this.writers.set(version, event));
        return event;
      });
    const processes = new Set(this.events.filter(event => event.sort === 'start').map(event => event.who));
    this.events.filter(event => this.isOfProcess(event)).forEach(event => processes.add(event.who));
    this.processes = [...processes].sort();
    this.lanes = ['scenario', 'faults', ...(this.events.some(event => event.ofCluster) ? ['cluster'] : []), 'API server', ...this.processes];
  }

  isOfProcess(event) {
    return !event.ofCluster && event.sort !== 'step' && event.sort !== 'fault';
  }

  laneOf(event) {
    return event.sort === 'step' ? 0 : event.sort === 'fault' ? 1 : event.ofCluster ? 2 : this.lanes.lastIndexOf(event.who);
  }

  get serverLane() {
    return this.lanes.indexOf('API server');
  }

  event(number) {
    return this.events[Math.max(0, Math.min(this.events.length - 1, number - this.events[0].number))];
  }

  version(number) {
    const found = this.versions[firstFrom(this.versions, number, version => version.number)];
    return found?.number === number ? found : undefined;
  }

  /** The write that a delivery tells of. */
  sourceOf(event) {
    return event.sort === 'delivery' && event.object ? this.writers.get(event.seen) : undefined;
  }

  objectNames() {
    return [...new Set(this.events.map(event => event.object))].filter(name => name).sort();
  }

  /** For each kind, the version that a process had been told of by an event. */
  sights(process, number) {
    const seen = new Map();
    for (let index = number - this.events[0].number; index >= 0; index--) {
      const event = this.events[index];
      if (event.who !== process || event.ofCluster) continue;
      if (event.sort === 'start' || event.sort === 'end') break;
      if (event.kind && !seen.has(event.kind)) seen.set(event.kind, event.seen);
    }
    return seen;
  }

  /** The version of each object of a kind, as of a resourceVersion. */
  objectsAt(kind, resourceVersion) {
    const objects = new Map();
    for (const version of this.versions) {
      if (version.number > resourceVersion) break;
      if (version.kind !== kind) continue;
      if (version.removed) objects.delete(version.name);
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
