package dev.kubesim.agent.guests;

/** Has a finalizer, and calls it itself. */
@SuppressWarnings("removal") // That is what is tested.
public final class Finalizing {
  public boolean isFinalized;

  public static void main(String[] args) {
    Finalizing own = new Finalizing();
    own.finalize();
    System.out.println(own.isFinalized);
  }

  @Override
  public void finalize() {
    isFinalized = true;
  }
}
