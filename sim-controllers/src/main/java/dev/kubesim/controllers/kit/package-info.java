/**
 * What controllers are made of: informers, work queues and expectations, as callbacks on a scheduler.
 *
 * <pre>{@code
 * Informer pods = manager.informer(Pods.TYPE);
 * Controller<ObjectKey> controller = new Controller<>(manager, 5, pods.store()::get, this::reconcile);
 * pods.store().onChange(change -> controller.enqueue(change.key()));
 * controller.startAfter(List.of(pods));
 * }</pre>
 */
@NullMarked
package dev.kubesim.controllers.kit;

import org.jspecify.annotations.NullMarked;
