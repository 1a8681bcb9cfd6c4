package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** The points at which a create or an update may be changed or refused on grounds outside the object. */
interface Admission {
  /** For a write that has been admitted already. */
  Admission GRANTED = new Admission() {
    @Override
    public void authorizeCreate(Call call) {}

    @Override
    public JsonObject mutate(Call call, JsonObject object, @Nullable JsonObject old, WriteContext surroundings) {
      return object;
    }

    @Override
    public void validate(Call call, JsonObject object, @Nullable JsonObject old) {}
  };

  /** An update or apply that makes its object needs the verb {@code create} too. */
  void authorizeCreate(Call call);

  JsonObject mutate(Call call, JsonObject object, @Nullable JsonObject old, WriteContext surroundings);

  void validate(Call call, JsonObject object, @Nullable JsonObject old);
}
