package dev.kubesim.engine.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.runtime.SimulatorBug;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** The writing half of {@link RecordJson}. */
record RecordWriter(JsonGenerator out) {
  void write(@Nullable Object value, Type declared) throws IOException {
    if (value == null) {
      out.writeNull();
    } else if (declared instanceof ParameterizedType generic) {
      container(value, generic.getActualTypeArguments());
    } else if (RecordShape.hasCases((Class<?>) declared) && !(value instanceof Json)) {
      Class<?> actual = value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
      out.writeStartObject();
      out.writeFieldName(RecordShape.caseName(actual));
      plain(value);
      out.writeEndObject();
    } else {
      plain(value);
    }
  }

  private void plain(Object value) throws IOException {
    switch (value) {
      case String text -> out.writeString(text);
      case Integer number -> out.writeNumber(number);
      case Long number -> out.writeNumber(number);
      case Double number -> out.writeNumber(number);
      case BigInteger number -> out.writeNumber(number);
      case Boolean flag -> out.writeBoolean(flag);
      case Enum<?> constant -> out.writeString(constant.name());
      case Duration time -> out.writeNumber(
          BigDecimal.valueOf(time.getSeconds()).add(BigDecimal.valueOf(time.getNano(), 9)).toPlainString());
      case BitSet bits -> out.writeBinary(bits.toByteArray());
      case Instant _,Path _,Json _ -> out.writeString(value.toString());
      default -> fields(value);
    }
  }

  private void container(Object value, Type[] of) throws IOException {
    if ((value instanceof SortedSet<?> set && set.comparator() != null)
        || (value instanceof SortedMap<?, ?> map && map.comparator() != null)) {
      throw new SimulatorBug("a comparator has no JSON form");
    }
    out.writeStartArray();
    switch (value) {
      case Optional<?> optional -> {
        if (optional.isPresent()) {
          write(optional.get(), of[0]);
        }
      }
      case Collection<?> items -> {
        for (Object item : items) {
          write(item, of[0]);
        }
      }
      case Map<?, ?> entries -> {
        for (Map.Entry<?, ?> entry : entries.entrySet()) {
          out.writeStartArray();
          write(entry.getKey(), of[0]);
          write(entry.getValue(), of[1]);
          out.writeEndArray();
        }
      }
      default -> throw new SimulatorBug(value.getClass().getName() + " has no JSON form");
    }
    out.writeEndArray();
  }

  private void fields(Object value) throws IOException {
    out.writeStartObject();
    for (Field field : RecordShape.of(value.getClass()).fields()) {
      out.writeFieldName(field.getName());
      try {
        write(field.get(value), field.getGenericType());
      } catch (IllegalAccessException e) {
        throw new SimulatorBug("cannot read " + field, e);
      }
    }
    out.writeEndObject();
  }
}
