/**
 * PersistentVolumes and their claims: binding, provisioning, release and protection.
 * It follows Kubernetes' {@code pkg/controller/volume}.
 */
@NullMarked
package dev.kubesim.controllers.internal.storage;

import org.jspecify.annotations.NullMarked;
