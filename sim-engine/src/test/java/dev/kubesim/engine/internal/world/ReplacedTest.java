package dev.kubesim.engine.internal.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.History;
import org.junit.jupiter.api.Test;

class ReplacedTest {
  private static final ResourceType THINGS = new ResourceType("example.com", "v1", "Thing", "things", true);

  private final History history = new History();
  private final Replaced replaced = new Replaced(history);

  @Test
  void aGrandchildCountsAgainOnceTheNewObjectHasTakenItsOwnerOver() {
    write("deployment", "old");
    JsonObject pod = write("pod", "deployment");

    replaced.add("old");
    assertThat(replaced.owns(pod)).isTrue();

    write("deployment", "new");
    assertThat(replaced.owns(pod)).isFalse();
  }

  private JsonObject write(String uid, String owner) {
    JsonObject object = JsonObject.EMPTY.with("metadata", JsonObject.EMPTY.with("uid", uid).with("ownerReferences",
        JsonArray.of(JsonObject.EMPTY.with("uid", owner))));
    Revision revision = new Revision(history.all().size() + 1L, THINGS, null, object);
    history.add(revision);
    replaced.note(revision);
    return object;
  }
}
