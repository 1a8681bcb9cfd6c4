package dev.kubesim.cli;

import dev.kubesim.reports.internal.BuildTool;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The folder that a command saves its results in. */
final class OutOption {
  @Option(names = "--out", paramLabel = "DIR",
      description = "Where replay files go, with the reports in its folder \"report\". Default: ${DEFAULT-VALUE}.")
  Path folder = BuildTool.resultsFolder();
}
