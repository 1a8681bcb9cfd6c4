package dev.kubesim.engine.internal.secret;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Goes through the texts of a scenario's document, or of a manifest, and says what each is for. It goes by keys and not
 * by their position, so {@code env}, {@code properties} and {@code args} count wherever a scenario may have them.
 */
final class Texts {
  private static final Pattern SECRET_TARGET = Pattern.compile("(?i)secrets?([./].*)?");
  private static final Set<String> TYPE_KEYS = Set.of("apiVersion", "kind");
  /** Outside a manifest, these name code or are words of kubesim's. */
  private static final Set<String> STRUCTURE_KEYS = Set.of("origins", "metadata", "name", "check", "main", "jar", "kit",
      "reconcilers", "builtin", "class", "classpath", "fakes", "faults", "ignore", "limits", "budgets", "replicaCounts",
      "without", "phase", "order", "cascade", "duration", "within", "timeout", "each", "op", "path", "subresource");

  /** What a text is for. */
  enum Role {
    ORDINARY,
    /** Never a secret, even if one happens to be spelt the same. */
    STRUCTURE,
    /** A value in a Secret's {@code stringData}. */
    SECRET,
    /** A value in a Secret's {@code data}. */
    ENCODED_SECRET,
    /** A variable, property or argument. */
    SETTING,
    /** A setting or a field whose name says that it is a credential. */
    CREDENTIAL,
    /** A rule in CEL. */
    RULE,
    /** A serialised lambda. */
    LAMBDA
  }

  /**
   * One text.
   *
   * @param place unique in its document, and made of names so that an edit elsewhere leaves it the same
   * @param drawn the names that an enclosing {@code generate} draws values for
   */
  record Text(String place, Role role, String value, Set<String> drawn) {}

  private record At(String place, Role role, boolean inManifest, boolean inSecret, Set<String> drawn) {
    At field(String key, Role next) {
      return new At(place.isEmpty() || place.endsWith(" ") ? place + key : place + "." + key, next, inManifest,
          inSecret,
          drawn);
    }

    At as(Role next) {
      return new At(place, next, inManifest, inSecret, drawn);
    }
  }

  private final Function<Text, String> change;
  private final Map<String, Integer> placesSeen = new HashMap<>();

  private Texts(Function<Text, String> change) {
    this.change = change;
  }

  static Json map(Json document, Function<Text, String> change) {
    return new Texts(change).walk(document, new At("", Role.ORDINARY, false, false, Set.of()));
  }

  static List<Text> in(Json document) {
    return in(document, new At("", Role.ORDINARY, false, false, Set.of()));
  }

  private static List<Text> in(Json part, At at) {
    List<Text> all = new ArrayList<>();
    new Texts(text -> {
      all.add(text);
      return text.value();
    }).walk(part, at);
    return all;
  }

  private Json walk(Json json, At at) {
    return switch (json) {
      case JsonObject object -> at.role() == Role.ORDINARY
          ? fields(object, entering(object, at))
          : object.map((key, field) -> walk(field, at.field(key, at.role())));
      case JsonArray list -> list.map(item -> walk(item, at));
      case Json.Text(String value) -> Json.of(visit(value, at));
      case Json.Int number when at.role() == Role.SECRET || at.role() == Role.CREDENTIAL -> {
        String changed = visit(number.toString(), at);
        yield changed.equals(number.toString()) ? json : Json.of(changed);
      }
      default -> json;
    };
  }

  private String visit(String value, At at) {
    int seen = placesSeen.merge(at.place(), 1, Integer::sum);
    return change.apply(new Text(at.place() + (seen == 1 ? "" : " #" + seen), at.role(), value, at.drawn()));
  }

  private static At entering(JsonObject object, At at) {
    String kind = object.text("kind");
    boolean isManifest = !kind.isEmpty() && !object.text("apiVersion").equals("kubesim.dev/v1")
        && (object.has("metadata") || object.has("data") || object.has("spec") || object.has("status"));
    String name = object.object("metadata").text("name");
    String place = at.place();
    if (isManifest && !name.isEmpty()) {
      place = kind + " " + name + " ";
    } else if (!object.text("name").isEmpty()) {
      place += "[" + object.text("name") + "]";
    }
    return new At(place, at.role(), at.inManifest() || isManifest,
        at.inSecret() || kind.equals("Secret") || SECRET_TARGET.matcher(object.text("target")).matches(),
        !at.inManifest() && object.has("steps") ? Set.copyOf(object.object("values").names()) : at.drawn());
  }

  private Json fields(JsonObject object, At at) {
    return object.map((key, field) -> switch (key) {
      case "env", "properties" -> settings(field, at.field(key, Role.SETTING));
      case "args", "command" -> arguments(field, at.field(key, Role.SETTING));
      case "values" -> field instanceof JsonObject values && !at.inManifest() && object.has("steps")
          ? drawnValues(values, object.array("steps"), at.field(key, Role.ORDINARY))
          : walk(field, at.field(key, Role.ORDINARY));
      case "merge", "strategic", "value" -> walk(field,
          new At(at.place() + "." + key, roleOf(object, key, field, at), true, at.inSecret(), at.drawn()));
      default -> walk(field, at.field(key, roleOf(object, key, field, at)));
    });
  }

  private static Role roleOf(JsonObject object, String key, Json field, At at) {
    String target = key.equals("value") && object.has("op") ? object.text("path") : "/" + key;
    if (isWithin(target, "/stringData")) {
      return Role.SECRET;
    }
    if (at.inSecret() && isWithin(target, "/data")) {
      return Role.ENCODED_SECRET;
    }
    if (TYPE_KEYS.contains(key) || (!at.inManifest() && STRUCTURE_KEYS.contains(key))) {
      return Role.STRUCTURE;
    }
    if (!at.inManifest() && (key.equals("java") || key.equals("factories"))) {
      return Role.LAMBDA;
    }
    if (field instanceof Json.Text) {
      if (!at.inManifest() && (key.equals("rule") || key.equals("cel"))) {
        return Role.RULE;
      }
      if (at.inSecret() && Set.of("merge", "strategic", "json").contains(key)) {
        return Role.SECRET;
      }
      if (Credentials.isField(target)) {
        return Role.CREDENTIAL;
      }
    }
    return Role.ORDINARY;
  }

  private static boolean isWithin(String pointer, String field) {
    return pointer.equals(field) || pointer.startsWith(field + "/");
  }

  /** Takes a mapping of names to values, or a Pod's list of them. */
  private Json settings(Json settings, At at) {
    return switch (settings) {
      case JsonObject named -> named.map((name, value) -> setting(name, value, at));
      case JsonArray list ->
        list.map(item -> item instanceof JsonObject entry ? setting(entry.text("name"), entry, at) : walk(item, at));
      default -> walk(settings, at);
    };
  }

  private Json setting(String name, Json value, At at) {
    At here = at.field(name, Credentials.isName(name) ? Role.CREDENTIAL : Role.SETTING);
    if (!(value instanceof JsonObject entry)) {
      return walk(value, here);
    }
    return entry.map((key, field) -> walk(field,
        key.equals("value") && !(field instanceof JsonObject) ? here : here.field(key, Role.ORDINARY)));
  }

  private Json arguments(Json arguments, At at) {
    if (!(arguments instanceof JsonArray list)) {
      return walk(arguments, at);
    }
    List<Json> items = new ArrayList<>();
    String option = "";
    for (Json item : list.items()) {
      String text = item instanceof Json.Text(String value) ? value : "";
      boolean follows = !option.isEmpty() && !text.startsWith("--") && Credentials.isName(option);
      items.add(walk(item, follows ? at.field(option, Role.CREDENTIAL) : at));
      option = text.matches("--?[\\w.-]+") ? text : "";
    }
    return new JsonArray(items);
  }

  /** A value that a {@code generate} draws is as secret as the place that it is drawn for. */
  private Json drawnValues(JsonObject values, JsonArray steps, At at) {
    List<Text> uses = in(steps, at).stream()
        .filter(text -> Set.of(Role.SECRET, Role.ENCODED_SECRET, Role.CREDENTIAL).contains(text.role())).toList();
    return values.map((name, options) -> {
      Role role = uses.stream().filter(text -> text.value().contains("$(" + name + ")")).map(Text::role).findFirst()
          .orElse(Role.ORDINARY);
      At here = at.field(name, Role.ORDINARY);
      return options instanceof JsonObject forms
          ? forms.map((form, given) -> form.equals("oneOf") ? walk(given, here.as(role)) : given)
          : options;
    });
  }
}
