package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.site.Site;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Notes the writes under way in a plain map, although the Java Operator SDK reconciles several Sites at once. */
@ControllerConfiguration
public record SharedMap(Map<String, String> writing) implements Reconciler<Site> {
  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new SharedMap(Parts.isFixed(args) ? new ConcurrentHashMap<>() : new HashMap<>()));
  }

  @Override
  public List<EventSource<?, Site>> prepareEventSources(EventSourceContext<Site> context) {
    return NoteWatch.of(Site.class, context);
  }

  @Override
  public UpdateControl<Site> reconcile(Site site, Context<Site> context) {
    writing.put(site.getMetadata().getUid(), site.getSpec().title());
    try {
      Parts.apply(context.getClient(), Parts.note(site, site.getSpec().title()));
    } finally {
      writing.remove(site.getMetadata().getUid());
    }
    return UpdateControl.noUpdate();
  }
}
