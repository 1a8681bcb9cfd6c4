package dev.kubesim.agent.guests;

import java.net.JarURLConnection;
import java.net.URL;
import java.util.ServiceLoader;
import java.util.function.LongSupplier;

/** Looks for a service that a jar provides, and makes a lambda that captures a value of each size. */
public final class Providers implements LongSupplier {
  public static void main(String[] args) throws Exception {
    long provided = ServiceLoader.load(LongSupplier.class).findFirst().orElseThrow().getAsLong();
    double half = provided / 2.0;
    byte one = (byte) args.length;
    LongSupplier sum = () -> provided + (long) half + one + args[0].length();
    URL list = Providers.class.getClassLoader().getResources("META-INF/services/" + LongSupplier.class.getName())
        .nextElement();
    JarURLConnection jar = (JarURLConnection) list.openConnection();
    System.out.println(sum.getAsLong() + " " + jar.getJarFile().size() + " " + jar.getEntryName());
    URL plain = Providers.class.getClassLoader().getResource(jar.getEntryName());
    if (plain.hashCode() != list.hashCode() || jar.getContentLengthLong() != Providers.class.getName().length()) {
      throw new IllegalStateException(list + " is unlike the JDK's own URL");
    }
  }

  @Override
  public long getAsLong() {
    return 40;
  }
}
