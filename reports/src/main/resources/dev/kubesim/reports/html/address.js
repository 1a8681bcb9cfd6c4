// What the page shows is in its address, so that a link, a reload and Back all lead to the same place.

class Address {
  /** A browser limits how often a page may change its address. */
  static WAIT_MILLIS = 100;
  static pending;
  static timer;

  static read() {
    return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  }

  static of(parts) {
    return '#' + new URLSearchParams(Object.entries(parts).filter(([, value]) => value));
  }

  /** Notes a small move, which Back passes over. `scroll` is kept for a reload, and is no part of a link. */
  static note(parts, scroll) {
    Address.forget();
    Address.pending = () => history.replaceState({scroll}, '', Address.of(parts));
    Address.timer = setTimeout(Address.flush, Address.WAIT_MILLIS);
  }

  static flush() {
    Address.pending?.();
    Address.forget();
  }

  static forget() {
    clearTimeout(Address.timer);
    Address.pending = undefined;
  }

  static go(parts) {
    Address.flush();
    location.hash = Address.of(parts);
  }
}
