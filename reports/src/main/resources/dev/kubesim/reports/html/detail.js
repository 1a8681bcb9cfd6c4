// What there is to know about one event.

const MOST_OBJECTS = 60;

function detail(run, event) {
  if (!event) return [];
  const source = run.sourceOf(event);
  const processes = run.isOfProcess(event) ? [event.who] : run.processes;
  const versions = (source ? [event.seen] : event.written).slice(0, 5).map(number => run.version(number)).filter(version => version);
  return [
    html('h3', {}, `Event ${event.number} at ${seconds(event.time)}`),
    html('p', {class: 'said'}, html('b', {}, event.who + ' '), event.what.replace(` (${event.site})`, ''), ' ', event.note),
    event.site && html('p', {class: 'site'}, 'Called from ', html('code', {}, event.site), event.reconcile > 0 && `, in reconcile #${event.reconcile}`),
    source && html('p', {}, `Written by ${source.who} at ${seconds(source.time)}, ${seconds(event.time - source.time)} before it arrived.`),
    processes.map(process => caches(run, event, process)),
    versions.map(changes),
    processes.map(process => logLines(run.linesAround(event, process), 'Log of ' + process))];
}

function changes(version) {
  const isNew = version.changes.every(([, before]) => !before);
  return html('section', {class: 'diff'}, html('h4', {}, `${version.kind} ${version.name}, rv ${version.number}`),
    version.removed ? html('p', {}, 'Removed.') : html('div', {class: 'fields'}, version.changes.map(([path, before, after]) =>
      html('div', {}, path, ' ', before && html('del', {}, before), ' ', after && (isNew ? html('b', {}, after) : html('ins', {}, after))))));
}

function caches(run, event, process) {
  const own = event.kind || event.object.split(' ')[0];
  const sights = [...run.sights(process, event.number)].sort(([one], [other]) => (other === own) - (one === own));
  // A write is not yet in its writer's cache, and is no sign that the cache was behind.
  const serverVersion = event.written.length ? event.written[0] - 1 : event.serverVersion;
  return sights.map(([kind, seen]) => {
    const [cached, stored] = [run.objectsAt(kind, seen), run.objectsAt(kind, serverVersion)];
    const differs = name => cached.get(name) !== stored.get(name);
    const names = [...new Set([...cached.keys(), ...stored.keys()])].sort().sort((one, other) => differs(other) - differs(one));
    const stale = names.filter(differs).length;
    const cell = version => html('td', {}, version ? 'rv ' + version : 'absent');
    return names.length > 0 && html('details', kind === own || stale ? {class: 'cache', open: ''} : {class: 'cache'},
      html('summary', {}, `${kind} cache of ${process}: `, stale ? html('span', {class: 'late'}, `${stale} of ${names.length} stale`) : 'up to date'),
      table(['Object', 'Cache', 'Server'], names.slice(0, MOST_OBJECTS).map(name =>
        html('tr', {class: differs(name) ? 'stale' : ''}, html('td', {}, name), cell(cached.get(name)), cell(stored.get(name))))),
      names.length > MOST_OBJECTS && html('p', {}, `and ${names.length - MOST_OBJECTS} more`));
  });
}

function logLines(lines, title) {
  return lines.length > 0 && html('section', {class: 'log'}, html('h4', {}, title),
    html('pre', {}, lines.map(line => `${seconds(line.time)}  ${line.text}\n`).join('')));
}
