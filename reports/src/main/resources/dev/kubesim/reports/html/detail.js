// What there is to know about one event.

const MOST_OBJECTS = 60;
const MOST_LINKS = 8;
const RELATIONS = {woke: 'Follows from', set_timer: 'On a timer set after', read: 'Saw the cache as left by', lacked: 'Had yet to hear of',
  held_back: 'Held back by'};

/** `addressOf` gives a link to another event. */
function detail(run, event, addressOf) {
  const source = run.sourceOf(event);
  const processes = run.isOfProcess(event) ? [event.who] : run.processes;
  const versions = (source ? [event.seen] : event.written).slice(0, 5).map(number => run.version(number)).filter(version => version);
  const links = (style, title, events) => eventLinks(run, style, title, events, addressOf, event);
  const parents = Map.groupBy(run.parentsOf(event), parent => parent.relation);
  const whole = event.what.replace(` (${event.site})`, '');
  const read = event.sort === 'read';
  return [
    html('p', {class: 'said'}, html('b', {class: 'who ' + run.colour(event.who)}, event.who), ' ', event.summary, ' ',
      html('span', {class: 'note'}, event.note), run.marksOf(event).map(([style, text]) => [' ', tag(style, text)])),
    event.summary !== event.what && html('p', {}, html('code', {}, whole)),
    event.site && html('p', {class: 'site'}, 'Called from ', html('code', {}, event.site), event.reconcile > 0 && ` in reconcile\u00a0#${event.reconcile}`),
    [...parents].map(([relation, some]) => links('parents ' + relation, RELATIONS[relation], some.map(parent => parent.event))),
    read && cache(run, event, event.who, event.kind, event.seen, true),
    event.step?.events.length > 1 && links('same-step', `The ${event.step.events.length.toLocaleString('en')} events of this step`, event.step.events),
    versions.map(changes),
    links('children', 'Led to', run.childrenOf(event)),
    processes.map(process => [
      html('div', {class: 'caches'}, [...run.sights(process, event.number)].filter(([kind]) => !read || kind !== event.kind)
        .map(([kind, seen]) => cache(run, event, process, kind, seen, false))),
      logLines(run.linesAround(event, process), 'Log of ' + process)])];
}

/** Of a long list, it keeps the start and the end. */
function eventLinks(run, style, title, events, addressOf, current) {
  const link = event => html('a', {href: addressOf(event), ...(event === current ? {'aria-current': 'true'} : {})},
    html('span', {class: 'time'}, seconds(event.time)),
    html('span', {}, event.who !== current.who && html('span', {class: 'who ' + run.colour(event.who)}, event.who + ' '), event.summary));
  const left = events.length - MOST_LINKS;
  return events.length > 0 && html('section', {class: 'links ' + style}, html('h4', {}, title), left <= 1 ? events.map(link) :
    [events.slice(0, MOST_LINKS / 2).map(link), html('p', {class: 'count'}, `and ${left.toLocaleString('en')} more`), events.slice(-MOST_LINKS / 2).map(link)]);
}

function changes(version) {
  const isNew = version.changes.every(([, before]) => !before);
  const isMetadata = ([path]) => path.startsWith('metadata.');
  const fields = version.changes.toSorted((one, other) => isMetadata(one) - isMetadata(other));
  return html('section', {class: 'diff'}, html('h4', {}, `${version.kind} ${version.name}, rv ${version.number}`),
    version.removed ? html('p', {}, 'Removed.') : html('div', {class: 'fields'}, fields.map(([path, before, after]) =>
      html('div', {}, path, ' ', before && html('del', {}, before), ' ', after && (isNew ? html('b', {}, after) : html('ins', {}, after))))));
}

/** A cache is stale only to an event that reads it. At any other moment it is merely behind, as every cache is. */
function cache(run, event, process, kind, seen, isRead) {
  // A write is not yet in its writer's cache, and is no sign that the cache was behind.
  const serverVersion = event.written.length ? event.written[0] - 1 : event.serverVersion;
  const [cached, stored] = [run.objectsAt(process, kind, seen), run.objectsAt(process, kind, serverVersion)];
  const differs = name => cached.get(name) !== stored.get(name);
  const names = [...new Set([...cached.keys(), ...stored.keys()])].sort().sort((one, other) => differs(other) - differs(one));
  const behind = `${names.filter(differs).length} of ${names.length}`;
  const cell = version => html('td', {}, version ? 'rv ' + version : 'absent');
  return names.length > 0 && html('details', isRead ? {class: 'cache read', open: ''} : {class: 'cache'},
    html('summary', {}, `${kind} cache of ${process}: `,
      !names.some(differs) ? 'up to date' : isRead ? html('b', {class: 'stale'}, behind + ' stale') : behind + ' behind'),
    table(['Object', 'Cache', 'Server'], names.slice(0, MOST_OBJECTS).map(name =>
      html('tr', {class: differs(name) ? 'stale' : ''}, html('td', {}, name), cell(cached.get(name)), cell(stored.get(name))))),
    names.length > MOST_OBJECTS && html('p', {}, `and ${names.length - MOST_OBJECTS} more`));
}

function logLines(lines, title) {
  return lines.length > 0 && html('section', {class: 'log'}, title && html('h4', {}, title),
    html('pre', {}, lines.map(line => `${seconds(line.time)}  ${line.text}\n`).join('')));
}
