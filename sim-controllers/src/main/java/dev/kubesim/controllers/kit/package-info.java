/**
 * What controllers are made of: informers, work queues and expectations, as callbacks in virtual time.
 *
 * <pre>{@code
 * public final class Stamper implements ControllerDefinition {
 *   private static final ResourceType MAPS = new ResourceType("", "v1", "ConfigMap", "configmaps", true);
 *
 *   public void define(Manager manager, List<String> args) {
 *     Informer maps = manager.informer(MAPS, Informer.Options.DEFAULT.withResync(Duration.ofMinutes(10)));
 *     manager.controller(maps, Controller.Options.DEFAULT.withWorkers(4).withPriorityQueue(true), this::reconcile);
 *   }
 *
 *   private void reconcile(Reconcile reconcile) {
 *     JsonObject stamped = reconcile.subject().withPath(Json.of("yes"), "data", "seen");
 *     reconcile.spend(Duration.ofMillis(500), () -> reconcile.client()
 *         .send(ApiRequest.put(Requests.path(MAPS, stamped), stamped), reconcile::finishAfter));
 *   }
 * }
 * }</pre>
 */
@NullMarked
package dev.kubesim.controllers.kit;

import org.jspecify.annotations.NullMarked;
