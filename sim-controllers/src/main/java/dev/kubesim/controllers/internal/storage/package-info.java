/**
 * PersistentVolumes and their claims: binding, provisioning, growth, release and protection.
 * It follows Kubernetes' {@code pkg/controller/volume}, and {@code kubernetes-csi/external-resizer}.
 */
@NullMarked
package dev.kubesim.controllers.internal.storage;

import org.jspecify.annotations.NullMarked;
