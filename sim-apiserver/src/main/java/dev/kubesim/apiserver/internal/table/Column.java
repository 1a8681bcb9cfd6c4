package dev.kubesim.apiserver.internal.table;

import dev.kubesim.apiserver.json.Json;
import java.util.function.Function;
import java.util.stream.Stream;

/** One column of a table. Those with a priority above zero are printed only on request. */
record Column(String name, String type, String format, long priority, Function<Row, Json> cell) {
  static final Column NAME = text("Name", row -> row.text(".metadata.name"));
  static final Column AGE = text("Age", row -> row.since(".metadata.creationTimestamp", "<unknown>"));

  Column(String name, String type, Function<Row, Json> cell) {
    this(name, type, name.equals("Name") ? "name" : "", 0, cell);
  }

  static Column text(String name, Function<Row, String> cell) {
    return new Column(name, "string", row -> Json.of(cell.apply(row)));
  }

  static Column text(String name, String path, String ifEmpty) {
    return text(name, row -> Row.or(row.text(path), ifEmpty));
  }

  static Column count(String name, String path) {
    return new Column(name, "integer", row -> Json.of(row.number(path)));
  }

  /** How many entries there are at these paths. Some kinds declare the column a string, and still send a number. */
  static Column size(String name, String... paths) {
    return new Column(name, "string", row -> Json.of(Stream.of(paths).mapToLong(path -> row.all(path).size()).sum()));
  }

  Column widened() {
    return new Column(name, type, format, 1, cell);
  }
}
