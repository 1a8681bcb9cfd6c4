package dev.kubesim.engine.internal.secret;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.internal.secret.Marker.Form;
import dev.kubesim.engine.internal.secret.SecretValues.Found;
import dev.kubesim.engine.internal.secret.Texts.Role;
import dev.kubesim.engine.internal.secret.Texts.Text;
import dev.kubesim.engine.result.SavedScenario;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes the secret values out of a scenario's document. Equal values get one number, so what was equal stays equal
 * when stand-ins are put in. {@link Restoration} is the reverse.
 */
public final class Redaction {
  /** A shorter value counts as a copy only where it is a word of its own. */
  private static final int UNMISTAKABLE = 8;
  private static final Pattern LITERAL = Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'");

  /** Bytes to look for everywhere. {@code source} is null for a value that only a run showed to be secret. */
  private record Copy(String bytes, Form form, @Nullable Found source) {}

  private final SecretValues secrets;
  private final List<Copy> copies = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<SavedScenario.Withheld> withheld = new ArrayList<>();

  private Redaction(SecretValues secrets, Collection<String> others) {
    this.secrets = secrets;
    for (Form form : Form.values()) {
      for (Found found : secrets.all()) {
        if (secrets.isDistinctive(found.bytes())) {
          copies.add(new Copy(form.of(found.bytes()), form, found));
        }
      }
      others.stream().sorted().forEach(value -> copies.add(new Copy(form.of(value), Form.PLAIN, null)));
    }
    copies.sort(Comparator.comparingInt(copy -> -copy.bytes().length()));
  }

  /** Withholds the document's own values, and {@code others} that runs have shown to be secret. */
  public static SavedScenario of(SecretValues secrets, Collection<String> others) {
    Redaction redaction = new Redaction(secrets, others);
    Json redacted = Texts.map(secrets.document(), redaction::redacted);
    return new SavedScenario((redaction.withheld.isEmpty() ? secrets.document() : redacted).toString(),
        List.copyOf(redaction.withheld), false);
  }

  private String redacted(Text text) {
    List<Found> own = secrets.at(text.place());
    if (text.role() != Role.LAMBDA && (own.isEmpty() || !own.getFirst().encoded())) {
      Optional<String> plain = new Claims(text, Bytes.of(text.value()), false).marked();
      if (plain.isPresent()) {
        return Bytes.text(plain.get());
      }
    }
    return Bytes.fromBase64(text.value()).flatMap(bytes -> new Claims(text, bytes, true).marked())
        .map(marked -> Marker.PATTERN.matcher(marked).matches() && marked.matches(".* \\d+>")
            ? marked.replace(">", " base64>")
            : Marker.INSIDE_BASE64 + Bytes.base64(marked))
        .orElse(text.value());
  }

  private int numberOf(Found found) {
    return numbers.computeIfAbsent(found.bytes(), bytes -> {
      withheld.add(new SavedScenario.Withheld(found.place(), found.encoded(), found.span().start(),
          found.whole().length() - found.span().end(), bytes.length(), bytes.matches("\\d+")));
      return withheld.size();
    });
  }

  /** The parts of one text that markers take the place of. */
  private final class Claims {
    private record Claim(int end, String marker) {}

    private final Text text;
    private final String bytes;
    private final boolean encoded;
    private final BitSet taken = new BitSet();
    private final SortedMap<Integer, Claim> claims = new TreeMap<>();

    Claims(Text text, String bytes, boolean encoded) {
      this.text = text;
      this.bytes = bytes;
      this.encoded = encoded;
    }

    /** Empty if there is nothing to mark. */
    Optional<String> marked() {
      for (Found found : secrets.at(text.place())) {
        if (found.encoded() == encoded && isFree(found.span())) {
          claim(found.span(), Marker.of(numberOf(found), Form.PLAIN));
        }
      }
      if (text.role() != Role.STRUCTURE) {
        copies.forEach(this::claimAll);
      }
      for (Span span : occurrences(Marker.START)) {
        if (isFree(span)) {
          claim(span, Marker.of(0, Form.PLAIN));
        }
      }
      StringBuilder marked = new StringBuilder();
      int shown = 0;
      for (Map.Entry<Integer, Claim> claim : claims.entrySet()) {
        marked.append(bytes, shown, claim.getKey()).append(claim.getValue().marker());
        shown = claim.getValue().end();
      }
      return claims.isEmpty() ? Optional.empty() : Optional.of(marked.append(bytes, shown, bytes.length()).toString());
    }

    private void claimAll(Copy copy) {
      for (Span span : occurrences(copy.bytes())) {
        if (isFree(span) && isCopy(span)) {
          Found source = copy.source() == null ? new Found(text.place(), encoded, bytes, span) : copy.source();
          claim(span, Marker.of(numberOf(source), copy.form()));
        }
      }
    }

    private boolean isCopy(Span span) {
      if (text.role() == Role.RULE && LITERAL.matcher(bytes).results()
          .noneMatch(literal -> literal.start() < span.start() && span.end() < literal.end())) {
        return false;
      }
      if (span.length() >= UNMISTAKABLE) {
        return true;
      }
      // In a serialised object, what follows a string may be any letter; and class names are strings too.
      return text.role() == Role.LAMBDA
          ? span.start() == 0 || !bytes.substring(span.start() - 1, span.start()).matches("[\\w/.$]")
          : Mask.isWord(bytes, span.start(), span.end());
    }

    private List<Span> occurrences(String wanted) {
      List<Span> spans = new ArrayList<>();
      for (int at = bytes.indexOf(wanted); at >= 0; at = bytes.indexOf(wanted, at + 1)) {
        spans.add(new Span(at, at + wanted.length()));
      }
      return spans;
    }

    private boolean isFree(Span span) {
      return taken.get(span.start(), span.end()).isEmpty();
    }

    private void claim(Span span, String marker) {
      taken.set(span.start(), span.end());
      claims.put(span.start(), new Claim(span.end(), marker));
    }
  }
}
