package dev.kubesim.engine.internal.trace;

/** The parts of libraries whose bugs kubesim knows. */
public enum Library {
  FABRIC8("fabric8"), FABRIC8_ELECTOR("fabric8"), OPERATOR_SDK("Java Operator SDK");

  private final String title;

  Library(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }
}
