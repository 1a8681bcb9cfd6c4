package dev.kubesim.engine.internal.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.MalformedJsonException;
import dev.kubesim.runtime.SimulatorBug;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The reading half of {@link RecordJson}. Each method starts on a value's first token, and ends on its last. */
record RecordReader(JsonParser in) {
  private static final BigInteger NANOS_IN_A_SECOND = BigInteger.valueOf(1_000_000_000);

  @Nullable
  Object read(Type declared) throws IOException {
    if (in.hasToken(JsonToken.VALUE_NULL) && !(declared instanceof Class<?> type && type.isPrimitive())) {
      return null;
    }
    try {
      return declared instanceof ParameterizedType generic
          ? container((Class<?>) generic.getRawType(), generic.getActualTypeArguments())
          : plain((Class<?>) declared);
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException | MalformedJsonException e) {
      throw expected(declared.getTypeName());
    }
  }

  private Object plain(Class<?> type) throws IOException {
    if (type == String.class) {
      return text();
    } else if (type == int.class || type == Integer.class) {
      return at(JsonToken.VALUE_NUMBER_INT).getIntValue();
    } else if (type == long.class || type == Long.class) {
      return at(JsonToken.VALUE_NUMBER_INT).getLongValue();
    } else if (type == boolean.class || type == Boolean.class) {
      return in.getBooleanValue();
    } else if (type == double.class || type == Double.class) {
      // One that is not finite is written as text.
      return in.hasToken(JsonToken.VALUE_STRING) ? Double.parseDouble(text()) : in.getDoubleValue();
    } else if (type == BigInteger.class) {
      return at(JsonToken.VALUE_NUMBER_INT).getBigIntegerValue();
    } else if (type == Duration.class) {
      BigInteger[] parts =
          in.getDecimalValue().movePointRight(9).toBigIntegerExact().divideAndRemainder(NANOS_IN_A_SECOND);
      return Duration.ofSeconds(parts[0].longValueExact(), parts[1].longValue());
    } else if (type == Instant.class) {
      return Instant.parse(text());
    } else if (type == Path.class) {
      return Path.of(text());
    } else if (type == BitSet.class) {
      return BitSet.valueOf(in.getBinaryValue());
    } else if (Json.class.isAssignableFrom(type)) {
      return Json.parse(text().getBytes(StandardCharsets.UTF_8));
    } else if (type.isEnum()) {
      return constant(type);
    }
    return RecordShape.hasCases(type) ? oneCase(type) : fields(type);
  }

  private Object constant(Class<?> type) throws IOException {
    String name = text();
    for (Object constant : type.getEnumConstants()) {
      if (((Enum<?>) constant).name().equals(name)) {
        return constant;
      }
    }
    throw expected("a " + type.getSimpleName());
  }

  private Object oneCase(Class<?> type) throws IOException {
    at(JsonToken.START_OBJECT);
    Class<?> actual = RecordShape.cases(type).get(in.nextFieldName());
    if (actual == null) {
      throw expected("a " + type.getSimpleName());
    }
    in.nextToken();
    Object value = plain(actual);
    next(JsonToken.END_OBJECT);
    return value;
  }

  private Object fields(Class<?> type) throws IOException {
    at(JsonToken.START_OBJECT);
    RecordShape shape = RecordShape.of(type);
    List<@Nullable Object> values = new ArrayList<>();
    for (Field field : shape.fields()) {
      if (!field.getName().equals(in.nextFieldName())) {
        throw expected("the field " + field.getName());
      }
      in.nextToken();
      values.add(read(field.getGenericType()));
    }
    next(JsonToken.END_OBJECT);
    try {
      return shape.constructor().newInstance(values.toArray());
    } catch (ReflectiveOperationException e) {
      throw expected("a valid " + type.getSimpleName());
    }
  }

  private Object container(Class<?> type, Type[] of) throws IOException {
    at(JsonToken.START_ARRAY);
    if (type == Map.class || type == SortedMap.class) {
      Map<Object, Object> entries = type == Map.class ? new LinkedHashMap<>() : new TreeMap<>();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        at(JsonToken.START_ARRAY).nextToken();
        Object key = item(of[0]);
        in.nextToken();
        entries.put(key, item(of[1]));
        next(JsonToken.END_ARRAY);
      }
      return entries;
    }
    List<Object> items = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      items.add(item(of[0]));
    }
    if (type == List.class) {
      return Collections.unmodifiableList(items);
    } else if (type == Set.class) {
      return new LinkedHashSet<>(items);
    } else if (type == SortedSet.class) {
      return new TreeSet<>(items);
    } else if (type == Optional.class) {
      return items.stream().findFirst();
    }
    throw new SimulatorBug(type.getName() + " has no JSON form");
  }

  private Object item(Type declared) throws IOException {
    Object item = read(declared);
    if (item == null) {
      throw expected("a value");
    }
    return item;
  }

  private String text() throws IOException {
    return at(JsonToken.VALUE_STRING).getText();
  }

  private JsonParser at(JsonToken token) throws IOException {
    if (!in.hasToken(token)) {
      throw expected(token.asString() == null ? "a value of another type" : token.asString());
    }
    return in;
  }

  private void next(JsonToken token) throws IOException {
    in.nextToken();
    at(token);
  }

  private JsonParseException expected(String what) {
    return new JsonParseException(in, "expected " + what + " at " + in.getParsingContext().pathAsPointer());
  }
}
