package dev.lanner.server;

import dev.lanner.server.cli.RootCommand;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Prints a script with which bash or zsh completes commands and options.",
        footer = "%nTo use it, add this to ~/.bashrc or ~/.zshrc: source <(lanner completion)")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class CompletionCommand implements Callable<Integer> {
    @ParentCommand
    private RootCommand root;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() {
        String script = AutoComplete.bash(spec.root().name(), spec.root().commandLine());
        return root.report(script, Map.of("script", script));
    }
}
