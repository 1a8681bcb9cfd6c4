package dev.kubesim.samples.certificate;

import dev.kubesim.samples.ObjectMetadata;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;

/** Looks for the Issuer once. It neither watches Issuers nor tries again, so one that comes later is never used. */
@ControllerConfiguration
public final class CertificateReconciler implements Reconciler<Certificate> {
  @Override
  public UpdateControl<Certificate> reconcile(Certificate certificate, Context<Certificate> context) {
    Issuer issuer = context.getClient().resources(Issuer.class).inNamespace(certificate.getMetadata().getNamespace())
        .withName(certificate.getSpec().issuer()).get();
    Certificate patch = new Certificate();
    patch.setMetadata(ObjectMetadata.identityOf(certificate));
    patch.setStatus(new Certificate.Status(issuer == null ? "NoIssuer" : "Issued"));
    return UpdateControl.patchStatus(patch);
  }
}
