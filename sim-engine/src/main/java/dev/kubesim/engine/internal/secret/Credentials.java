package dev.kubesim.engine.internal.secret;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a credential from an ordinary setting: by its name, by its look, or by where it stands in a longer text. */
final class Credentials {
  private static final Pattern WORD_BREAK = Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z0-9])(?=[A-Z])");
  private static final Pattern TELLING_NAME = Pattern.compile("passw|passphrase|passcode|secret|token|credential"
      + "|(api|access|private|licen[cs]e|account)key|(store|key|db)pass|\\b(pass|pwd|pw|pin|pat|psk|creds?|auth"
      + "|authorization|bearer|jwt|hmac|salt|seed phrase|cookie|signature|sig|dsn|sas)\\b|\\w keys?\\b");
  /** Such a setting says where a credential is, or how it is used. */
  private static final Pattern HARMLESS_NAME = Pattern.compile("\\b(name|namespace|ns|file|path|dir|directory|folder"
      + "|location|ref|selector|label|labels|annotation|type|mode|method|enabled?|disabled?|ttl|timeout|interval|period"
      + "|seconds|minutes|expiry|expiration|length|size|count|limit|prefix|suffix|url|uri|endpoint|host|port|header"
      + "|user|username|provider|class|policy|algorithm|audience|issuer|(label|annotation|topology|partition|routing"
      + "|cache|sort|config|data|map|taint|selector|lock|primary) keys?)$");
  /** In a manifest, "secret" and "key" nearly always name something else. */
  private static final Pattern TELLING_FIELD =
      Pattern.compile("(password|passwd|passphrase|token|api ?key|client secret|secret access key)$");

  private static final Pattern SETTING =
      Pattern.compile("(?<![\\w.-])([\\w.-]{2,80}+)[\"']?+(?:=|: *+|(?<=[\"']) *+: *+)"
          + "(?:(?i:Bearer|Basic|Token) ++)?+(?=\"([^\"\\n]++)\"|'([^'\\n]++)'|([^\\s\"'&;,]++))");
  private static final Pattern BY_POSITION = Pattern.compile("://[^\\s/:@]*+:([^\\s/]+)@|://([^\\s/:@]{8,}+)@"
      + "|\\bBearer ([\\w.~+/=-]{8,}+)|(?<!\\w)oracle:\\w++:\\w++/([^\\s@]++)@"
      + "|hooks\\.slack\\.com/services/([\\w/]++)");
  private static final Pattern OPTION = Pattern.compile("(?<!\\S)--?([\\w.-]++) ++(?=([^\\s-]\\S*+))");
  private static final Pattern ISSUED = Pattern.compile("(?s)(gh[pousr]_|github_pat_|glpat-|xox[abprs]-|[sr]k[-_]|AKIA"
      + "|ASIA|AIza|hvs\\.|eyJ)[\\w.=-]{10,}|.*-----BEGIN [A-Z ]*PRIVATE KEY-----.*");
  private static final Pattern ONE_WORD = Pattern.compile("[\\w+=!#%*@-][\\w+=!#%*@/-]{9,}");
  private static final Pattern LETTER_BY_DIGIT = Pattern.compile("(?<=[A-Za-z])\\d|(?<=\\d)[A-Za-z]");
  private static final int MIXINGS_OF_A_RANDOM_WORD = 4;

  private Credentials() {}

  /** Whether a variable, property or option of this name holds one. */
  static boolean isName(String name) {
    String words = words(name);
    return TELLING_NAME.matcher(words).find() && !HARMLESS_NAME.matcher(words).find();
  }

  /** Whether a manifest's field of this name holds one. */
  static boolean isField(String name) {
    return TELLING_FIELD.matcher(words(name)).find();
  }

  /** Whether it is a token of a well-known issuer, a private key, or one word of mixed letters and digits. */
  static boolean looksLikeOne(String value) {
    return ISSUED.matcher(value).matches() || (!value.startsWith("-") && ONE_WORD.matcher(value).matches()
        && LETTER_BY_DIGIT.matcher(value).results().count() >= MIXINGS_OF_A_RANDOM_WORD);
  }

  /** Those within a URL, a header, a command line or a configuration file. */
  static List<Span> within(String text) {
    List<Span> spans = new ArrayList<>();
    for (Pattern named : List.of(SETTING, OPTION)) {
      for (Matcher found = named.matcher(text); found.find();) {
        Span value = firstGroup(found, 2);
        if (isName(found.group(1)) || (text.charAt(value.start() - 1) == '=' && looksLikeOne(value.in(text)))) {
          spans.add(value);
        }
      }
    }
    for (Matcher found = BY_POSITION.matcher(text); found.find();) {
      spans.add(firstGroup(found, 1));
    }
    return spans;
  }

  private static Span firstGroup(Matcher found, int from) {
    int group = from;
    while (found.start(group) < 0) {
      group++;
    }
    return new Span(found.start(group), found.end(group));
  }

  private static String words(String name) {
    return WORD_BREAK.matcher(name).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
  }
}
