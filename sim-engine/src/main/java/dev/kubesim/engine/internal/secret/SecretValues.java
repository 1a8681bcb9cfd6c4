package dev.kubesim.engine.internal.secret;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.secret.Texts.Role;
import dev.kubesim.engine.internal.secret.Texts.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Secrets' values and the credentials in one document. */
public final class SecretValues {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\((\\w+)\\)");
  private static final Pattern SWITCH =
      Pattern.compile("(?i)true|false|null|none|yes|no|on|off|\\$\\(\\w+\\)|\\$\\{.*}");
  private static final Pattern OPTION = Pattern.compile("(?s)(--?[\\w.-]+)=(.+)");
  private static final Pattern ABOUT_SECRETS = Pattern.compile("\\bsecrets\\b");
  /** What a rule compares a value of {@code data} with. */
  private static final Pattern EXPECTED = Pattern.compile("\\bdata(?:\\.\\w+|\\[[^]]*])\\)* *"
      + "(?:[=!]=|\\.(?:contains|startsWith|endsWith)\\() *b?(['\"])(?<after>.+?)\\1"
      + "|(['\"])(?<before>[^'\"]+)\\3 *[=!]= *[\\w.(]*\\bdata\\b");
  /** A shorter value is in too many ordinary words to be looked for outside its own place. */
  static final int SHORTEST = 3;

  /** A value, at a span of its text's bytes; or of what those decode to, if it is {@code encoded}. */
  record Found(String place, boolean encoded, String whole, Span span) {
    String bytes() {
      return span.in(whole);
    }
  }

  private final Json document;
  private final Set<String> objectNames = new HashSet<>(Set.of("default"));
  private final Set<String> keys = new HashSet<>();
  /** The places of ConfigMaps' values that a credential is read from. */
  private final Set<String> sources = new HashSet<>();
  private final Map<String, List<Found>> byPlace = new LinkedHashMap<>();
  private @Nullable String searchable;

  private SecretValues(Json document) {
    this.document = document;
    survey("", document);
    boolean rulesOnSecrets = document.toString().matches("(?is).*\"each\":\"secrets?\".*");
    for (Text text : Texts.in(document)) {
      List<Found> found = find(text, rulesOnSecrets);
      if (!found.isEmpty()) {
        byPlace.put(text.place(), found);
      }
    }
  }

  /** Takes a scenario's document, a part of one, or a manifest. */
  public static SecretValues in(Json document) {
    return new SecretValues(document);
  }

  private void survey(String key, Json json) {
    if (json instanceof JsonArray list) {
      list.items().forEach(item -> survey("", item));
    } else if (json instanceof JsonObject object) {
      if (object.has("apiVersion")) {
        objectNames.add(Bytes.of(object.object("metadata").text("name")));
        objectNames.add(Bytes.of(object.object("metadata").text("namespace")));
      }
      JsonObject source = object.object("valueFrom").object("configMapKeyRef");
      if (!source.isEmpty() && Credentials.isName(key + object.text("name"))) {
        sources.add("ConfigMap " + source.text("name") + " data." + source.text("key"));
      }
      keys.addAll(object.names());
      object.fields().forEach(this::survey);
    }
  }

  /** A value that holds others, such as a URL with a password, comes before them. */
  private List<Found> find(Text text, boolean rulesOnSecrets) {
    Role role = sources.contains(text.place()) ? Role.CREDENTIAL : text.role();
    if (role == Role.STRUCTURE || role == Role.LAMBDA) {
      return List.of();
    }
    Optional<String> decoded = role == Role.ENCODED_SECRET ? Bytes.fromBase64(text.value()) : Optional.empty();
    String whole = decoded.orElseGet(() -> Bytes.of(text.value()));
    List<Span> spans = new ArrayList<>();
    if (role == Role.SECRET || role == Role.ENCODED_SECRET
        || (role == Role.CREDENTIAL && isPlausible(whole))
        || (role == Role.SETTING && Credentials.looksLikeOne(whole) && isPlausible(whole))) {
      spans.addAll(literalParts(whole, text.drawn()));
    }
    Matcher option = OPTION.matcher(whole);
    if (role == Role.SETTING && option.matches()
        && Credentials.isName(option.group(1)) && isPlausible(option.group(2))) {
      spans.add(new Span(option.start(2), option.end(2)));
    }
    if (role == Role.RULE && (rulesOnSecrets || ABOUT_SECRETS.matcher(whole).find())) {
      for (Matcher found = EXPECTED.matcher(whole); found.find();) {
        String side = found.group("after") == null ? "before" : "after";
        spans.add(new Span(found.start(side), found.end(side)));
      }
    }
    if (role != Role.RULE && (role != Role.ORDINARY || whole.contains("://"))) {
      Credentials.within(whole).stream().filter(span -> isPlausible(span.in(whole))).forEach(spans::add);
    }
    return spans.stream().map(span -> span.strippedIn(whole)).filter(span -> span.length() > 0).distinct()
        .map(span -> new Found(text.place(), decoded.isPresent(), whole, span)).toList();
  }

  /** {@code PULL_SECRET=registry} names a Secret, and {@code AUTH=true} is a switch. */
  private boolean isPlausible(String credential) {
    return !objectNames.contains(credential) && !SWITCH.matcher(credential).matches();
  }

  private static List<Span> literalParts(String template, Set<String> drawn) {
    List<Span> parts = new ArrayList<>();
    int from = 0;
    for (Matcher reference = REFERENCE.matcher(template); reference.find();) {
      if (drawn.contains(reference.group(1))) {
        parts.add(new Span(from, reference.start()));
        from = reference.end();
      }
    }
    parts.add(new Span(from, template.length()));
    return parts;
  }

  public boolean isEmpty() {
    return byPlace.isEmpty();
  }

  /** As byte strings. */
  public Set<String> values() {
    Set<String> values = new HashSet<>();
    all().forEach(found -> values.add(found.bytes()));
    return values;
  }

  /** Masks this document's values, and {@code others} that a run has shown to be secret. */
  public Mask mask(Collection<String> others) {
    Set<String> values = values();
    values.addAll(others);
    values.removeIf(value -> !isTelling(value));
    return new Mask(values);
  }

  /** Those of a run's values that stand somewhere in this document, though it does not say that they are secret. */
  public Set<String> alsoHeld(Collection<String> ofARun) {
    Set<String> held = new HashSet<>(ofARun);
    held.removeAll(values());
    held.removeIf(value -> !isDistinctive(value)
        || !(searchable().contains(value) || searchable().contains(Bytes.base64(value))));
    return held;
  }

  private String searchable() {
    if (searchable == null) {
      StringBuilder all = new StringBuilder();
      for (Text text : Texts.in(document)) {
        if (text.role() != Role.STRUCTURE) {
          all.append(Bytes.of(text.value())).append('\0').append(Bytes.fromBase64(text.value()).orElse(""));
        }
      }
      searchable = all.toString();
    }
    return searchable;
  }

  /** A Secret may repeat the name of an object, such as that of a database, and the name is no secret for that. */
  private boolean isTelling(String value) {
    return value.length() >= SHORTEST && isPlausible(value);
  }

  /** Whether the same bytes elsewhere in the document are a copy of the value, and not a key that refers to one. */
  boolean isDistinctive(String value) {
    return value.length() > SHORTEST && isTelling(value) && !keys.contains(value);
  }

  Json document() {
    return document;
  }

  List<Found> at(String place) {
    return byPlace.getOrDefault(place, List.of());
  }

  List<Found> all() {
    return byPlace.values().stream().flatMap(List::stream).toList();
  }
}
