package dev.kubesim.controllers.internal.daemonset;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.Availability;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Decides which of a DaemonSet's Pods to create and delete next. */
final class Placement {
  private final JsonObject strategy;
  private final Daemons daemons;
  private final List<Site> sites;
  private final Availability availability;
  private final long wanted;
  private final long maxSurge;
  private final List<JsonObject> creates = new ArrayList<>();
  private final List<JsonObject> deletes = new ArrayList<>();

  Placement(JsonObject set, Daemons daemons, List<Site> sites, Availability availability) {
    this.strategy = set.object("spec").object("updateStrategy");
    this.daemons = daemons;
    this.sites = sites;
    this.availability = availability;
    this.wanted = sites.stream().filter(Site::wanted).count();
    this.maxSurge = rolls() ? limit("maxSurge") : 0;
  }

  List<JsonObject> creates() {
    return creates;
  }

  List<JsonObject> deletes() {
    return deletes;
  }

  /**
   * Puts one Pod on each Node. Only if that needs nothing does the update move on.
   *
   * @param stranded Pods that wait for a Node which has gone
   * @param mayReplace says whether a Pod that has finished is deleted yet
   */
  void plan(List<JsonObject> stranded, Predicate<JsonObject> mayReplace) {
    deletes.addAll(stranded);
    sites.forEach(site -> fill(site, mayReplace));
    if (rolls() && creates.isEmpty() && deletes.isEmpty()) {
      if (maxSurge > 0) {
        surge();
      } else {
        replace();
      }
    }
  }

  private void fill(Site site, Predicate<JsonObject> mayReplace) {
    for (JsonObject pod : site.pods()) {
      if (!Metadata.isBeingDeleted(pod)
          && (site.fit() == Daemons.Fit.BARRED || (Pods.isFinished(pod) && mayReplace.test(pod)))) {
        deletes.add(pod);
      }
    }
    if (site.fit() == Daemons.Fit.BARRED) {
      return;
    }
    List<JsonObject> active = site.active();
    // Without surge, even a Pod that is shutting down keeps its successor out.
    if (site.wanted() && (maxSurge > 0 ? active : site.pods()).isEmpty()) {
      creates.add(daemons.newPod(site.node()));
    }
    if (maxSurge == 0) {
      active.stream().skip(1).forEach(deletes::add);
      return;
    }
    List<JsonObject> fresh = active.stream().filter(daemons::isUpdated).toList();
    List<JsonObject> old = active.stream().filter(pod -> !daemons.isUpdated(pod)).toList();
    Stream.concat(fresh.stream().skip(1), old.stream().skip(1)).forEach(deletes::add);
    if (!fresh.isEmpty() && !old.isEmpty() && (!Pods.isReady(old.get(0)) || availability.holds(fresh.get(0)))) {
      deletes.add(old.get(0));
    }
  }

  /** Deletes old Pods while few enough Nodes lack an available one. An unavailable old Pod goes at no cost. */
  private void replace() {
    long unavailable = 0;
    List<JsonObject> candidates = new ArrayList<>();
    for (Site site : sites) {
      Optional<JsonObject> pod = site.active().stream().findFirst();
      boolean available = pod.filter(availability::holds).isPresent();
      if (!available && (site.wanted() || !site.pods().isEmpty())) {
        unavailable++;
      }
      pod.filter(it -> !daemons.isUpdated(it)).ifPresent(available ? candidates::add : deletes::add);
    }
    candidates.stream().limit(Math.max(0, Math.max(1, limit("maxUnavailable")) - unavailable)).forEach(deletes::add);
  }

  /** Starts new Pods beside old ones. One that joins an unavailable Pod does so at no cost. */
  private void surge() {
    long surging = 0;
    long available = 0;
    List<Site> candidates = new ArrayList<>();
    List<JsonObject> unwanted = new ArrayList<>();
    for (Site site : sites) {
      List<JsonObject> active = site.active();
      available += active.stream().anyMatch(availability::holds) ? 1 : 0;
      if (active.size() > 1) {
        surging++;
      } else if (active.size() == 1 && !daemons.isUpdated(active.get(0))) {
        boolean serves = availability.holds(active.get(0));
        if (site.wanted() && serves) {
          candidates.add(site);
        } else if (site.wanted()) {
          creates.add(daemons.newPod(site.node()));
        } else if (serves) {
          unwanted.add(active.get(0));
        }
      }
    }
    candidates.stream().limit(Math.max(0, maxSurge - surging))
        .forEach(site -> creates.add(daemons.newPod(site.node())));
    unwanted.stream().limit(Math.max(0, available - wanted)).forEach(deletes::add);
  }

  private boolean rolls() {
    return strategy.text("type").equals("RollingUpdate");
  }

  /** Unlike a Deployment's, both limits round up. */
  private long limit(String name) {
    return WorkloadSpecs.resolve(strategy.object("rollingUpdate").get(name), wanted, RoundingMode.UP);
  }
}
