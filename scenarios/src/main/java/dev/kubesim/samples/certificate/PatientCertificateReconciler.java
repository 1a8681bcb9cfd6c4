package dev.kubesim.samples.certificate;

import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.time.Duration;

/** Looks for the Issuer again until it is there, so the order in which the two are made does not matter. */
@ControllerConfiguration(generationAwareEventProcessing = false)
public final class PatientCertificateReconciler implements Reconciler<Certificate> {
  @Override
  public UpdateControl<Certificate> reconcile(Certificate certificate, Context<Certificate> context) {
    UpdateControl<Certificate> control = new CertificateReconciler().reconcile(certificate, context);
    boolean issued = control.getResource().orElseThrow().getStatus().state().equals("Issued");
    return issued ? control : control.rescheduleAfter(Duration.ofSeconds(5));
  }
}
