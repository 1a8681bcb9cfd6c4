package dev.kubesim.samples.webapp;

import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Works round two bugs of the SDK, for a WebApp that is deleted and made again. The SDK takes the new one for the old
 * if its generation is no higher, and lets a late status of the old one land on the new.
 */
@ControllerConfiguration(generationAwareEventProcessing = false)
final class NamesakeGuard implements Reconciler<WebApp> {
  private final WebAppReconciler reconciler;
  private final StuckPods stuckPods;
  private final Map<String, WebApp.Status> reportedByUid = new ConcurrentHashMap<>();

  NamesakeGuard(Expectations expectations) {
    this.reconciler = new WebAppReconciler(expectations);
    this.stuckPods = new StuckPods(expectations);
  }

  @Override
  public List<EventSource<?, WebApp>> prepareEventSources(EventSourceContext<WebApp> context) {
    return reconciler.prepareEventSources(context);
  }

  @Override
  public UpdateControl<WebApp> reconcile(WebApp app, Context<WebApp> context) {
    if (app.getMetadata().getGeneration() > 1) {
      stuckPods.delete(app, context);
    }
    UpdateControl<WebApp> result = reconciler.reconcile(app, context);
    result.getResource().ifPresent(patch -> reportedByUid.put(app.getMetadata().getUid(), patch.getStatus()));
    return result;
  }

  /** Passes another object, another spec, and a status other than the last that was reported for it. */
  boolean needsReconciling(WebApp now, WebApp before) {
    String uid = now.getMetadata().getUid();
    return !uid.equals(before.getMetadata().getUid())
        || !now.getMetadata().getGeneration().equals(before.getMetadata().getGeneration())
        || !Objects.equals(now.getStatus(), reportedByUid.get(uid));
  }
}
