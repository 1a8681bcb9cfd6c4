package dev.kubesim.agent.internal;

import dev.kubesim.agent.internal.boot.CoverageHooks;
import dev.kubesim.agent.internal.boot.DescriptorHooks;
import dev.kubesim.agent.internal.boot.FileHooks;
import dev.kubesim.agent.internal.boot.LoaderHooks;
import dev.kubesim.agent.internal.boot.NetworkHooks;
import dev.kubesim.agent.internal.boot.PathHooks;
import dev.kubesim.agent.internal.boot.ProcessHooks;
import dev.kubesim.agent.internal.boot.RandomHooks;
import dev.kubesim.agent.internal.boot.ReflectionHooks;
import dev.kubesim.agent.internal.boot.SettingHooks;
import dev.kubesim.agent.internal.boot.StaticHooks;
import dev.kubesim.agent.internal.boot.SwitchHooks;
import dev.kubesim.agent.internal.boot.TaskHooks;
import dev.kubesim.agent.internal.boot.ThreadHooks;
import dev.kubesim.agent.internal.boot.TimeHooks;
import dev.kubesim.agent.internal.files.DescriptorInterception;
import dev.kubesim.agent.internal.files.FileInterception;
import dev.kubesim.agent.internal.files.PathInterception;
import dev.kubesim.agent.internal.load.LoaderInterception;
import dev.kubesim.agent.internal.load.ReflectionInterception;
import dev.kubesim.agent.internal.net.NetworkInterception;
import dev.kubesim.agent.internal.rewrite.DescriptorRules;
import dev.kubesim.agent.internal.rewrite.FileRules;
import dev.kubesim.agent.internal.rewrite.JdkRules;
import dev.kubesim.agent.internal.rewrite.LambdaRules;
import dev.kubesim.agent.internal.rewrite.LoaderRules;
import dev.kubesim.agent.internal.rewrite.NetworkRules;
import dev.kubesim.agent.internal.rewrite.PathRules;
import dev.kubesim.agent.internal.rewrite.ProcessRules;
import dev.kubesim.agent.internal.rewrite.RandomRules;
import dev.kubesim.agent.internal.rewrite.ReflectionRules;
import dev.kubesim.agent.internal.rewrite.SettingRules;
import dev.kubesim.agent.internal.rewrite.StaticRules;
import dev.kubesim.agent.internal.rewrite.TaskRules;
import dev.kubesim.agent.internal.rewrite.ThreadRules;
import dev.kubesim.agent.internal.rewrite.TimeRules;
import dev.kubesim.agent.internal.run.CoverageInterception;
import dev.kubesim.agent.internal.run.ProcessInterception;
import dev.kubesim.agent.internal.run.RandomInterception;
import dev.kubesim.agent.internal.run.SettingInterception;
import dev.kubesim.agent.internal.run.StaticInterception;
import dev.kubesim.agent.internal.run.SwitchInterception;
import dev.kubesim.agent.internal.run.TaskInterception;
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
  static List<JdkRules> install() throws ReflectiveOperationException {
    TimeHooks.installed = new TimeInterception();
    ThreadHooks.installed = new ThreadInterception();
    RandomHooks.installed = new RandomInterception();
    StaticHooks.installed = new StaticInterception();
    ProcessHooks.installed = new ProcessInterception();
    SettingHooks.installed = new SettingInterception();
    LoaderHooks.installed = new LoaderInterception();
    TaskHooks.installed = new TaskInterception();
    PathHooks.installed = new PathInterception();
    FileHooks.installed = new FileInterception();
    DescriptorHooks.installed = new DescriptorInterception();
    NetworkHooks.installed = new NetworkInterception();
    CoverageHooks.installed = new CoverageInterception();
    SwitchHooks.installed = new SwitchInterception();
    ReflectionHooks.installed = new ReflectionInterception();
    return List.of(new TimeRules(), new ThreadRules(), new RandomRules(), new StaticRules(), new ProcessRules(),
        new SettingRules(), new LoaderRules(), new TaskRules(),
        new PathRules(), new FileRules(), new DescriptorRules(),
        new NetworkRules(), new LambdaRules(), new ReflectionRules());
  }
}
