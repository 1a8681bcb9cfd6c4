package dev.kubesim.apiserver.internal.status;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A place in an object under validation: its value, the value it had before the write, and a way to complain about it.
 * All the places reached from one root share its list of causes.
 */
public final class ValidatedField {
  /** More would only make the answer to a hostile object larger than the object. */
  private static final int MOST_CAUSES = 200;
  private static final int LONGEST_QUOTED = 1000;

  private final List<Cause> causes;
  private final @Nullable ValidatedField parent;
  private final Object step;
  private final boolean subscript;
  private final @Nullable Json value;
  private final @Nullable Json old;

  private ValidatedField(List<Cause> causes, @Nullable ValidatedField parent, Object step, boolean subscript,
      @Nullable Json value,
      @Nullable Json old) {
    this.causes = causes;
    this.parent = parent;
    this.step = step;
    this.subscript = subscript;
    this.value = value;
    this.old = old;
  }

  public static ValidatedField root(JsonObject object, @Nullable JsonObject old) {
    return new ValidatedField(new ArrayList<>(0), null, "", false, object, old);
  }

  public ValidatedField at(String name) {
    return new ValidatedField(causes, this, name, false, object().get(name), oldObject().get(name));
  }

  /** As {@link #at}, for an entry of a map, whose path is written {@code map[key]}. */
  public ValidatedField key(String name) {
    return new ValidatedField(causes, this, name, true, object().get(name), oldObject().get(name));
  }

  public List<ValidatedField> items() {
    if (!(value instanceof JsonArray array)) {
      return List.of();
    }
    List<ValidatedField> items = new ArrayList<>(array.size());
    for (Json item : array.items()) {
      items.add(new ValidatedField(causes, this, items.size(), true, item, null));
    }
    return items;
  }

  /** This place with another value, for a complaint that the real server files under a neighbour's path. */
  public ValidatedField holding(@Nullable Json other) {
    return new ValidatedField(causes, parent, step, subscript, other, old);
  }

  public ValidatedField holding(String other) {
    return holding(Json.of(other));
  }

  /** This place, compared with another earlier value. */
  public ValidatedField formerly(@Nullable Json other) {
    return new ValidatedField(causes, parent, step, subscript, value, other);
  }

  public ValidatedField top() {
    return parent == null ? this : parent.top();
  }

  /** This place with a list of causes of its own, to try a rule without reporting it. */
  public ValidatedField trial() {
    return new ValidatedField(new ArrayList<>(0), parent, step, subscript, value, old);
  }

  public @Nullable Json value() {
    return value;
  }

  public @Nullable Json old() {
    return old;
  }

  public JsonObject object() {
    return value instanceof JsonObject object ? object : JsonObject.EMPTY;
  }

  public JsonObject oldObject() {
    return old instanceof JsonObject object ? object : JsonObject.EMPTY;
  }

  public String text() {
    return value instanceof Json.Text text ? text.value() : "";
  }

  public long integer() {
    return value instanceof Json.Int number ? number.value() : 0;
  }

  public boolean isTrue() {
    return value instanceof Json.Bool bool && bool.value();
  }

  public boolean isPresent() {
    return value != null && !(value instanceof Json.Null);
  }

  public boolean has(String name) {
    Json child = object().get(name);
    return child != null && !(child instanceof Json.Null);
  }

  /** Absent, or a string, list or map with nothing in it. */
  public boolean isEmpty() {
    return !isPresent() || (value instanceof Json.Text text && text.value().isEmpty())
        || (value instanceof JsonArray array && array.isEmpty())
        || (value instanceof JsonObject object && object.isEmpty());
  }

  public boolean isChanged() {
    return !Objects.equals(value, old);
  }

  public boolean isUpdate() {
    return top().old != null;
  }

  public String path() {
    String before = parent == null ? "" : parent.path();
    if (subscript) {
      return before + "[" + step + "]";
    }
    return before.isEmpty() ? step.toString() : before + "." + step;
  }

  /** Complains if the field is empty, and says whether it is filled. */
  public boolean require() {
    if (isEmpty()) {
      required("");
    }
    return !isEmpty();
  }

  /** Complains of each problem that {@code rule} finds in the text. */
  public void check(Function<String, List<String>> rule) {
    for (String problem : rule.apply(text())) {
      holding(text()).invalid(problem);
    }
  }

  /** As {@link #check}, if there is any text. */
  public void checkIfSet(Function<String, List<String>> rule) {
    if (!isEmpty()) {
      check(rule);
    }
  }

  /** As {@link #check}, for a field that is a pointer in Go, where an empty text is not the same as none. */
  public void checkIfPresent(Function<String, List<String>> rule) {
    if (isPresent()) {
      check(rule);
    }
  }

  /** Complains if the field is there and has none of these values. */
  public void oneOf(String... allowed) {
    if (isPresent() && !List.of(allowed).contains(text())) {
      unsupported(List.of(allowed));
    }
  }

  /** Complains if the field is empty, or has none of these values. */
  public void requireOneOf(String... allowed) {
    if (require()) {
      oneOf(allowed);
    }
  }

  /** Complains if the field is empty, and otherwise of each problem that {@code rule} finds. */
  public void require(Function<String, List<String>> rule) {
    if (require()) {
      check(rule);
    }
  }

  /** Complains if the text is already among {@code seen}, to which it is added. */
  public void unique(Set<String> seen) {
    if (!seen.add(text())) {
      duplicate();
    }
  }

  public void positive() {
    if (isPresent() && integer() <= 0) {
      invalid("must be greater than zero");
    }
  }

  /** As {@link #immutable}, for the fields whose change the real server calls forbidden. */
  public void fixed() {
    if (isUpdate() && isChanged()) {
      forbidden("may not be changed in an update");
    }
  }

  /** Complains if an update makes the number smaller. */
  public void neverDecreases() {
    if (old instanceof Json.Int before && integer() < before.value()) {
      holding(Json.of(integer())).invalid("cannot be decremented");
    }
  }

  public void nonNegative() {
    if (integer() < 0) {
      invalid("must be greater than or equal to 0");
    }
  }

  public void between(long least, long most) {
    if (integer() < least || integer() > most) {
      holding(Json.of(integer())).invalid("must be between " + least + " and " + most + ", inclusive");
    }
  }

  public void immutable() {
    if (isUpdate() && isChanged()) {
      invalid("field is immutable");
    }
  }

  public void required(String detail) {
    add("FieldValueRequired", "Required value", detail);
  }

  public void invalid(String detail) {
    add("FieldValueInvalid", "Invalid value: " + quoted(), detail);
  }

  public void wrongType(String detail) {
    add("FieldValueTypeInvalid", "Invalid value: " + quoted(), detail);
  }

  public void forbidden(String detail) {
    add("FieldValueForbidden", "Forbidden", detail);
  }

  public void duplicate() {
    add("FieldValueDuplicate", "Duplicate value: " + quoted(), "");
  }

  public void notFound() {
    add("FieldValueNotFound", "Not found: " + quoted(), "");
  }

  public void unsupported(List<String> allowed) {
    add("FieldValueNotSupported", "Unsupported value: " + quoted(),
        allowed.stream().map(text -> Json.of(text).toString())
            .collect(Collectors.joining(", ", "supported values: ", "")));
  }

  public void tooLong(long most) {
    add("FieldValueTooLong", "Too long", "may not be more than " + most + (most == 1 ? " byte" : " bytes"));
  }

  public void tooMany(int count, long most) {
    add("FieldValueTooMany", "Too many: " + count, "must have at most " + most + (most == 1 ? " item" : " items"));
  }

  private String quoted() {
    if (value != null && value.weight() > LONGEST_QUOTED) {
      return "(" + value.weight() + " bytes or so)";
    }
    return String.valueOf(value);
  }

  private void add(String reason, String summary, String detail) {
    if (causes.size() < MOST_CAUSES) {
      String path = path();
      causes.add(
          new Cause(reason, detail.isEmpty() ? summary : summary + ": " + detail, path.isEmpty() ? "<nil>" : path));
    }
  }

  public List<Cause> causes() {
    return causes;
  }

  /** Throws {@code Invalid} if anything has been complained of. */
  public void refuseIfInvalid(String group, String kind, String name) {
    if (!causes.isEmpty()) {
      throw ApiFailure.invalid(group, kind, name, causes);
    }
  }
}
