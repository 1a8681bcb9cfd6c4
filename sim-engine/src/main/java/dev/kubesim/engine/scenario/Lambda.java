package dev.kubesim.engine.scenario;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.Base64;

/** A piece of a Java test, in a form that can be sent to a worker and saved in a replay file. */
public record Lambda(String base64) {
  /** Throws {@link IllegalArgumentException} if {@code code} captures something that is not serialisable. */
  public static Lambda of(Serializable code) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(code);
    } catch (IOException e) {
      throw new IllegalArgumentException("this lambda runs in another JVM, so it cannot capture a " + e.getMessage()
          + "; make that inside the lambda, and copy any field that it reads into a local variable", e);
    }
    return new Lambda(Base64.getEncoder().encodeToString(bytes.toByteArray()));
  }

  /** Makes a new copy from the classes of {@code loader}, or throws {@link IllegalArgumentException}. */
  public Object open(ClassLoader loader) {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(base64))) {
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
