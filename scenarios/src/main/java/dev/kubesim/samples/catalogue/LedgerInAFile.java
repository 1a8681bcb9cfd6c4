package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.greeting.Greeting;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Notes the name of each Greeting's child on its container's disk, which a restart does not keep. */
@ControllerConfiguration
public record LedgerInAFile(boolean fixed) implements Reconciler<Greeting> {
  private static final Path LEDGER = Path.of("/var/lib/greeter");

  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new LedgerInAFile(Parts.isFixed(args)));
  }

  @Override
  public UpdateControl<Greeting> reconcile(Greeting greeting, Context<Greeting> context) throws IOException {
    String uid = greeting.getMetadata().getUid();
    Path entry = Files.createDirectories(LEDGER).resolve(uid);
    if (!Files.exists(entry)) {
      Files.writeString(entry, "note-" + (fixed ? uid : UUID.randomUUID()));
    }
    ConfigMap note = Parts.note(greeting, greeting.getSpec().who());
    note.getMetadata().setName(Files.readString(entry));
    Parts.apply(context.getClient(), note);
    return UpdateControl.noUpdate();
  }
}
