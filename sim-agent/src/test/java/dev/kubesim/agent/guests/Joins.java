package dev.kubesim.agent.guests;

/** Calls a function that says when it runs. */
public final class Joins {
  private Joins() {}

  public static void main(String[] args) {
    String[] parts = {"a", "b"};
    System.out.println(join(parts) + " " + join("a", "b") + " " + join("ab") + " " + join("a", null));
    parts[1] = "c";
    System.out.println(join(parts) + " " + join("a", "b"));
  }

  static String join(String... parts) {
    System.out.println("joining");
    return String.join("/", parts);
  }
}
