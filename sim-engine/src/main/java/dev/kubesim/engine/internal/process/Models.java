package dev.kubesim.engine.internal.process;

/** fabric8's model classes, as the application's own fabric8 understands them. */
public interface Models {
  String apiVersion(Class<?> model);

  String kind(Class<?> model);

  <T> T read(byte[] json, Class<T> model);
}
