package dev.kubesim.samples.deep;

import dev.kubesim.samples.Loop;
import dev.kubesim.samples.webapp.WebApp;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Switches to a new release under a journal. When it resumes a switch that was cut short, it files one incident, and
 * comes back to close it. It looks for that incident in a cache, so a late watch makes it file a second.
 */
public record ResumeTrustsCache(Records records, Loop<WebApp> loop, SharedIndexInformer<ConfigMap> incidents,
    boolean fixed) {
  private static final String JOURNAL = "journal";
  private static final String RELEASE = "release";
  private static final String INCIDENT = "incident";
  private static final Duration SETTLING = Duration.ofSeconds(4);

  public static void main(String[] args) throws InterruptedException {
    Records records = Records.connect();
    SharedIndexInformer<ConfigMap> incidents = records.client().configMaps().withLabel(INCIDENT).inform();
    Singleton<WebApp> shop = Singleton.shop(records);
    boolean fixed = Records.isFixed(args);
    shop.serve(fixed, new ResumeTrustsCache(records, shop.loop(), incidents, fixed)::reconcile);
  }

  private void reconcile(WebApp app) {
    records.applyRoutine(app);
    String image = app.getSpec().image();
    if (records.get(JOURNAL) != null) {
      resume(app);
    } else if (!records.holds(RELEASE, image)) {
      records.create(JOURNAL, Map.of(Records.VALUE, image));
      records.apply(app, RELEASE, image);
      records.delete(JOURNAL);
    }
  }

  private void resume(WebApp app) {
    List<ConfigMap> filed =
        fixed ? records.client().configMaps().withLabel(INCIDENT).list().getItems() : incidents.getStore().list();
    if (filed.isEmpty()) {
      records.client().resource(new ConfigMapBuilder().withNewMetadata().withGenerateName("incident-")
          .addToLabels(INCIDENT, app.getMetadata().getName()).endMetadata().build()).create();
    }
    if (records.holds(RELEASE, app.getSpec().image())) {
      records.client().configMaps().withLabel(INCIDENT).delete();
      records.delete(JOURNAL);
    } else {
      records.apply(app, RELEASE, app.getSpec().image());
      LockSupport.parkNanos(SETTLING.toNanos());
      loop.enqueue(app.getMetadata().getName());
    }
  }
}
