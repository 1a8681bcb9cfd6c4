package dev.kubesim.engine.internal.library;

import dev.kubesim.agent.internal.Patch;
import java.util.List;

/** The Java Operator SDK: its queues and its reconciles are observed. */
final class OperatorSdkAdapter implements LibraryAdapter {
  static final String SDK = "io.javaoperatorsdk.operator.";

  private static final String HOOKS = KnownLibraries.GUEST + "OperatorSdkHooks#";

  @Override
  public List<String> shared() {
    return List.of(SDK);
  }

  @Override
  public List<String> frameworks() {
    return List.of(SDK + "springboot.", SDK + "monitoring.");
  }

  @Override
  public List<Patch> patches() {
    String processor = SDK + "processing.event.EventProcessor";
    String dispatcher = SDK + "processing.event.ReconciliationDispatcher";
    return List.of(
        new Patch.PerProcess(SDK + "processing.dependent.workflow.CRDPresentActivationCondition", "crdPresenceCache"),
        new Patch.Creation(SDK + "api.config.ConfigurationService", Fabric8Adapter.SERIALIZATION,
            Fabric8Adapter.HOOKS + "serialization"),
        new Patch.OnEntry(processor, "scheduleExecutionForMaxReconciliationInterval", HOOKS + "awaitingResync"),
        new Patch.OnThrow(dispatcher, "reconcileExecution", HOOKS + "reconcilerThrew"),
        new Patch.OnEntry(SDK + "processing.event.source.informer.InformerEventSource", "getSecondaryResources",
            HOOKS + "findingChildren"),
        new Patch.OnReturn(SDK + "processing.event.source.informer.TemporaryResourceCache", "getResourceFromCache",
            HOOKS + "foundOwnWrite"),
        new Patch.OnEntry(processor, "handleEvent", HOOKS + "receiving"),
        new Patch.OnEntry(processor, "submitReconciliationExecution", HOOKS + "submitting"),
        new Patch.OnEntry(dispatcher, "handleExecution", HOOKS + "dispatching"),
        new Patch.OnReturn(dispatcher, "handleExecution", HOOKS + "dispatched"),
        new Patch.Interleaved(SDK + "processing."),
        new Patch.Interleaved(SDK + "api.reconciler."));
  }
}
