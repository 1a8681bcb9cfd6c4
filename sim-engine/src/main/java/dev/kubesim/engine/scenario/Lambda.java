package dev.kubesim.engine.scenario;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A piece of a Java test, in a form that can be sent to a worker and saved in a replay file.
 *
 * @param base64 the serialised object, and then a line for each lambda in it: its class, name and a hash of its code
 */
public record Lambda(String base64) {
  private static final String BEFORE_LINES = "\0lambdas\0";

  /** Throws {@link IllegalArgumentException} if {@code code} captures something that is not serialisable. */
  public static Lambda of(Serializable code) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    List<SerializedLambda> lambdas = new ArrayList<>();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
      {
        enableReplaceObject(true);
      }

      @Override
      protected Object replaceObject(Object written) {
        if (written instanceof SerializedLambda lambda) {
          lambdas.add(lambda);
        }
        return written;
      }
    }) {
      out.writeObject(code);
      out.flush();
      bytes.writeBytes(linesFor(lambdas, code).getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new IllegalArgumentException("this lambda runs in another JVM, so it cannot capture a " + e.getMessage()
          + "; make that inside the lambda, and copy any field that it reads into a local variable", e);
    }
    return new Lambda(Base64.getEncoder().encodeToString(bytes.toByteArray()));
  }

  private static String linesFor(List<SerializedLambda> lambdas, Serializable code) throws IOException {
    StringBuilder lines = new StringBuilder();
    for (SerializedLambda lambda : lambdas) {
      LambdaNames.of(lambda.getImplClass(), code.getClass().getClassLoader())
          .flatMap(names -> names.fingerprintOf(lambda.getImplMethodName())).ifPresent(fingerprint -> lines
              .append(lambda.getImplClass() + "\t" + lambda.getImplMethodName() + "\t" + fingerprint + "\n"));
    }
    return lines.isEmpty() ? "" : BEFORE_LINES + lines;
  }

  /**
   * The same code under the names that its lambdas have in the classes of {@code loader}, which then opens with no look
   * at those classes. Throws {@link IllegalArgumentException} if it is damaged.
   */
  public Lambda boundTo(ClassLoader loader) {
    String bytes = new String(Base64.getDecoder().decode(base64), StandardCharsets.ISO_8859_1);
    int end = bytes.lastIndexOf(BEFORE_LINES);
    if (end < 0) {
      return this;
    }
    Map<String, String> renamed = new HashMap<>();
    String lines = new String(bytes.substring(end + BEFORE_LINES.length()).getBytes(StandardCharsets.ISO_8859_1),
        StandardCharsets.UTF_8);
    try {
      for (String[] line : lines.lines().map(it -> it.split("\t", -1)).filter(it -> it.length == 3).toList()) {
        Optional<LambdaNames> names = LambdaNames.of(line[0], loader);
        if (names.isPresent()) {
          renamed.put(serialised(line[1]), serialised(names.get().presentName(line[1], Integer.parseInt(line[2]))));
        }
      }
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read the class of the lambda that was saved here (" + e + ")", e);
    }
    String object = bytes.substring(0, end);
    if (!renamed.isEmpty()) {
      object = Pattern.compile(renamed.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|")))
          .matcher(object).replaceAll(name -> Matcher.quoteReplacement(renamed.get(name.group())));
    }
    return new Lambda(Base64.getEncoder().encodeToString(object.getBytes(StandardCharsets.ISO_8859_1)));
  }

  /** A string as an object stream has it, with one character for each byte. */
  private static String serialised(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new DataOutputStream(bytes).writeUTF(text);
    return bytes.toString(StandardCharsets.ISO_8859_1);
  }

  /** Makes a new copy from the classes of {@code loader}, or throws {@link IllegalArgumentException}. */
  public Object open(ClassLoader loader) {
    byte[] bytes = Base64.getDecoder().decode(boundTo(loader).base64);
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
      @Override
      protected Class<?> resolveClass(ObjectStreamClass described) throws ClassNotFoundException {
        return Class.forName(described.getName(), false, loader);
      }
    }) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "the lambda that was saved here is no longer in the code on the class path (" + e + ")", e);
    }
  }
}
