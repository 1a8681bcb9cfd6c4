package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.admission.WebhookClient;
import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one request keeps from attempt to attempt. The server never waits: an attempt that needs a webhook's reply stops
 * before it has changed anything, and the request is made again once the reply has come. It must then put the same
 * question, so it is given the time and the draws that it had before.
 */
final class Inquiry {
  private final String time;
  private final Map<Object, Deque<Long>> drawn = new HashMap<>(0);
  private final Map<Object, Iterator<Long>> redrawn = new HashMap<>(0);
  private final Map<Object, Supplier<JsonObject>> replies = new HashMap<>(0);
  private boolean rehearsing;

  /** A call to make, and what keeps its reply for the next attempt. */
  record Question(WebhookCall call, Consumer<WebhookReply> keep) {}

  /** Ends an attempt that cannot go on without replies. */
  static final class Unanswered extends RuntimeException {
    private final transient List<Question> questions;

    Unanswered(List<Question> questions) {
      super(null, null, false, false);
      this.questions = List.copyOf(questions);
    }

    List<Question> questions() {
      return questions;
    }

    /** Makes all the calls at once, and goes on when the last has its reply. */
    void ask(WebhookClient client, Consumer<List<WebhookReply>> then) {
      List<WebhookReply> received = new ArrayList<>();
      for (Question question : questions) {
        client.call(question.call(), reply -> {
          question.keep().accept(reply);
          received.add(reply);
          if (received.size() == questions.size()) {
            then.accept(received);
          }
        });
      }
    }
  }

  Inquiry(String time) {
    this.time = time;
  }

  String time() {
    return time;
  }

  /** Begins another attempt. */
  void rewind() {
    drawn.forEach((stream, values) -> redrawn.put(stream, List.copyOf(values).iterator()));
  }

  /** What earlier attempts drew from the stream at this point, or else something fresh. */
  long draw(Choices stream, ToLongFunction<Choices> fresh) {
    Iterator<Long> earlier = redrawn.get(stream);
    if (earlier != null && earlier.hasNext()) {
      return earlier.next();
    }
    long value = fresh.applyAsLong(stream);
    drawn.computeIfAbsent(stream, unused -> new ArrayDeque<>()).add(value);
    return value;
  }

  boolean hasDrawnOnlyFrom(Choices stream) {
    return drawn.keySet().stream().allMatch(stream::equals);
  }

  /** The reply to a question, which gives its content or throws its failure; null if it has not been asked. */
  @Nullable
  Supplier<JsonObject> reply(Object question) {
    return replies.get(question);
  }

  void keep(Object question, Supplier<JsonObject> reply) {
    replies.put(question, reply);
  }

  /**
   * Goes through several writes without storing any, so that all their questions have been answered before the first
   * is made. A refusal ends the rehearsal, and is met again in earnest.
   */
  void rehearse(Runnable writes) {
    rehearsing = true;
    try {
      writes.run();
    } catch (ApiFailure metAgain) {
      return;
    } finally {
      rehearsing = false;
    }
  }

  boolean isRehearsing() {
    return rehearsing;
  }
}
