package dev.kubesim.agent.internal;

import dev.kubesim.agent.internal.boot.NetworkHooks;
import dev.kubesim.agent.internal.boot.ProcessHooks;
import dev.kubesim.agent.internal.boot.RandomHooks;
import dev.kubesim.agent.internal.boot.StaticHooks;
import dev.kubesim.agent.internal.boot.ThreadHooks;
import dev.kubesim.agent.internal.boot.TimeHooks;
import dev.kubesim.agent.internal.net.NetworkInterception;
import dev.kubesim.agent.internal.rewrite.JdkRules;
import dev.kubesim.agent.internal.rewrite.NetworkRules;
import dev.kubesim.agent.internal.rewrite.ProcessRules;
import dev.kubesim.agent.internal.rewrite.RandomRules;
import dev.kubesim.agent.internal.rewrite.StaticRules;
import dev.kubesim.agent.internal.rewrite.ThreadRules;
import dev.kubesim.agent.internal.rewrite.TimeRules;
import dev.kubesim.agent.internal.run.ProcessInterception;
import dev.kubesim.agent.internal.run.RandomInterception;
import dev.kubesim.agent.internal.run.StaticInterception;
import dev.kubesim.agent.internal.run.ThreadInterception;
import dev.kubesim.agent.internal.run.TimeInterception;
import java.util.List;

/**
 * Everything that the agent takes over. A topic is three classes: its hooks, which rewritten code calls; an
 * interception, which answers them; and its rules, which change the JDK.
 */
final class Topics {
  private Topics() {}

  /** Makes the hooks ready to be called, and gives the rules that will call them. */
  static List<JdkRules> install() {
    TimeHooks.installed = new TimeInterception();
    ThreadHooks.installed = new ThreadInterception();
    RandomHooks.installed = new RandomInterception();
    StaticHooks.installed = new StaticInterception();
    ProcessHooks.installed = new ProcessInterception();
    NetworkHooks.installed = new NetworkInterception();
    return List.of(new TimeRules(), new ThreadRules(), new RandomRules(), new StaticRules(), new ProcessRules(),
        new NetworkRules());
  }
}
