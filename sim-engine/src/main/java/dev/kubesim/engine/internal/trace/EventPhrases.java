package dev.kubesim.engine.internal.trace;

import dev.kubesim.engine.internal.text.Phrases;

/** The phrases about requests and calls that checks and stories share. */
public final class EventPhrases {
  private EventPhrases() {}

  /** A request that was refused, with the answer. */
  public static String refusal(Event.Served served) {
    return "The request of " + served.work().actor().controller() + " to "
        + served.target().map(Phrases::request).orElse(served.method() + " " + served.uri()) + " got " + served.code()
        + ": " + served.refusal();
  }

  /** The code that sent a request, as the subject of a sentence. */
  public static String site(Event.Served served) {
    return served.callSite().isEmpty() ? served.work().actor().controller() : served.callSite();
  }

  public static String call(Event.Called call) {
    if (call.http().isPresent()) {
      String request = String.join(" ", call.args()).replaceAll("[\\s\\p{Cc}]+", " ").strip();
      return call.method() + " " + call.fake() + Phrases.shortened(request);
    }
    return call.name() + "(" + Phrases.shortened(String.join(", ", call.args())) + ")";
  }
}
