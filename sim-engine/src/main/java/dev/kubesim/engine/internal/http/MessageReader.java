package dev.kubesim.engine.internal.http;

import java.io.ByteArrayOutputStream;
import java.net.ProtocolException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads one HTTP/1.1 request or response as its bytes arrive. */
final class MessageReader {
  static final int LARGEST_BODY = 64 << 20;

  private static final Pattern REQUEST_LINE = Pattern.compile("([A-Z-]+) (\\S+) HTTP/1\\.([01])");
  private static final Pattern STATUS_LINE = Pattern.compile("HTTP/1\\.[01] (\\d{3})( .*)?");

  private enum State {
    START, HEADERS, BODY, CHUNK_SIZE, CHUNK, CHUNK_END, TRAILERS, UNTIL_CLOSED, DONE
  }

  private final Inbox inbox;
  private final Pattern startLine;
  private final boolean answersHead;
  private final Map<String, String> headers = new TreeMap<>();
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private List<String> start = List.of();
  private State state = State.START;
  private int remaining;

  private MessageReader(Inbox inbox, Pattern startLine, boolean answersHead) {
    this.inbox = inbox;
    this.startLine = startLine;
    this.answersHead = answersHead;
  }

  static MessageReader ofRequest(Inbox inbox) {
    return new MessageReader(inbox, REQUEST_LINE, false);
  }

  static MessageReader ofResponse(Inbox inbox, HttpRequest to) {
    return new MessageReader(inbox, STATUS_LINE, to.method().equals("HEAD"));
  }

  /** Consumes what there is of the message, and says whether it is whole. */
  boolean read() throws ProtocolException {
    // A binary protocol may never send the end of a line.
    if (state == State.START && inbox.size() > 0 && !Character.isUpperCase((char) inbox.peek().get())) {
      throw notHttp();
    }
    while (state != State.DONE) {
      if (state == State.BODY || state == State.CHUNK || state == State.UNTIL_CLOSED) {
        int count = state == State.UNTIL_CLOSED ? sized(inbox.size()) : Math.min(remaining, inbox.size());
        body.writeBytes(inbox.take(count));
        remaining -= count;
        if (state == State.UNTIL_CLOSED || remaining > 0) {
          return false;
        }
        state = state == State.BODY ? State.DONE : State.CHUNK_END;
      } else {
        String line = inbox.line();
        if (line == null) {
          return false;
        }
        state = after(line);
      }
    }
    return true;
  }

  private State after(String line) throws ProtocolException {
    return switch (state) {
      case START -> {
        Matcher matcher = startLine.matcher(line);
        if (!matcher.matches()) {
          throw notHttp();
        }
        start = IntStream.rangeClosed(1, matcher.groupCount()).mapToObj(matcher::group).toList();
        yield State.HEADERS;
      }
      case HEADERS -> line.isEmpty() ? framing() : header(line);
      case CHUNK_SIZE -> {
        remaining = length(line.split(";", -1)[0], 16);
        yield remaining == 0 ? State.TRAILERS : State.CHUNK;
      }
      case CHUNK_END -> State.CHUNK_SIZE;
      default -> line.isEmpty() ? State.DONE : State.TRAILERS;
    };
  }

  private static ProtocolException notHttp() {
    return new ProtocolException("what it sent is not HTTP/1.1");
  }

  private State header(String line) throws ProtocolException {
    int colon = line.indexOf(':');
    if (colon < 1) {
      throw new ProtocolException("a header has no name");
    }
    headers.merge(line.substring(0, colon).toLowerCase(Locale.ROOT), line.substring(colon + 1).strip(),
        (first, second) -> first + "," + second);
    return State.HEADERS;
  }

  private State framing() throws ProtocolException {
    boolean isResponse = startLine.equals(STATUS_LINE);
    if (isResponse && code() < 200) {
      headers.clear();
      return State.START;
    }
    if (isResponse && (answersHead || !Wire.allowsBody(code()))) {
      return State.DONE;
    }
    if (Wire.lists(headers, "transfer-encoding", "chunked")) {
      return State.CHUNK_SIZE;
    }
    String length = headers.get("content-length");
    remaining = length == null ? 0 : length(length, 10);
    return length == null && isResponse ? State.UNTIL_CLOSED : State.BODY;
  }

  private int length(String text, int radix) throws ProtocolException {
    try {
      return sized(Long.parseUnsignedLong(text.strip(), radix));
    } catch (NumberFormatException e) {
      throw new ProtocolException("a length is not a number");
    }
  }

  private int sized(long more) throws ProtocolException {
    if (more < 0 || more > LARGEST_BODY - body.size()) {
      throw new ProtocolException("a body is larger than 64 MiB");
    }
    return (int) more;
  }

  /** Whether the end of the connection is the end of the message. */
  boolean endsWithConnection() {
    return state == State.UNTIL_CLOSED;
  }

  /** Whether the sender waits to be told to go on with the body. It says so only once. */
  boolean takeExpectation() {
    return state != State.HEADERS && Wire.lists(headers, "expect", "100-continue") && headers.remove("expect") != null;
  }

  boolean isLastRequest() {
    return start.get(2).equals("0") || Wire.lists(headers, "connection", "close");
  }

  HttpRequest request() {
    return new HttpRequest(start.get(0), start.get(1), headers, body.toByteArray());
  }

  HttpResponse response() {
    return new HttpResponse(code(), headers, body.toByteArray());
  }

  private int code() {
    return Integer.parseInt(start.getFirst());
  }
}
