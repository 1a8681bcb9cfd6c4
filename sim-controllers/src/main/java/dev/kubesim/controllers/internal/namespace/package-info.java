/**
 * The namespace controller.
 * It follows Kubernetes' {@code pkg/controller/namespace}, {@code serviceaccount} and
 * {@code certificates/rootcacertpublisher}.
 */
@NullMarked
package dev.kubesim.controllers.internal.namespace;

import org.jspecify.annotations.NullMarked;
