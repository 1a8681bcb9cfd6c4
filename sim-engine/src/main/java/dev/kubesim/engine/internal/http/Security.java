package dev.kubesim.engine.internal.http;

/** Whether a client uses TLS, and whom it trusts. */
public sealed interface Security {
  Security PLAIN = new Plain();
  Security UNVERIFIED = new Unverified();

  /** No TLS. */
  record Plain() implements Security {}

  /** TLS with any certificate, as a kubelet's probes have it. */
  record Unverified() implements Security {}

  /** TLS with a certificate for this name, from an authority in the bundle, or the cluster's if that is empty. */
  record Verified(String serverName, String caBundlePem) implements Security {}
}
