package dev.kubesim.samples.catalogue;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.List;

/** Has a resource reconciled when its {@link Parts#note} is changed or deleted. */
final class NoteWatch {
  private NoteWatch() {}

  static <P extends HasMetadata> List<EventSource<?, P>> of(Class<P> owner, EventSourceContext<P> context) {
    return List
        .of(new InformerEventSource<>(InformerEventSourceConfiguration.from(ConfigMap.class, owner).build(), context));
  }
}
