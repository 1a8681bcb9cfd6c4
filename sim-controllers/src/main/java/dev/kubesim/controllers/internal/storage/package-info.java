/** PersistentVolumes and their claims: binding, provisioning, release and protection. */
@NullMarked
package dev.kubesim.controllers.internal.storage;

import org.jspecify.annotations.NullMarked;
