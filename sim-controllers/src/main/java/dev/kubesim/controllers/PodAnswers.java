package dev.kubesim.controllers;

import dev.kubesim.apiserver.ExecResult;
import java.util.List;
import java.util.Optional;

/**
 * What the containers of a {@link PodRule} answer when a controller under test runs a command or reads their log.
 *
 * @param commands the first that fits decides
 * @param handler the name of a {@link java.util.spi.ToolProvider}, which runs any command that none of those fits. If
 *     it is also a {@link java.util.function.Supplier} of text, that is the log
 */
public record PodAnswers(List<Command> commands, Optional<String> log, Optional<String> handler) {
  public static final PodAnswers NONE = new PodAnswers(List.of(), Optional.empty(), Optional.empty());

  /** The answer to commands whose words, joined by spaces, fit {@code pattern}. In that, {@code *} is any text. */
  public record Command(String pattern, ExecResult result) {}

  public Optional<ExecResult> to(List<String> words) {
    return commands.stream().filter(command -> PodRule.fits(command.pattern(), String.join(" ", words)))
        .map(Command::result).findFirst();
  }
}
