package dev.lanner.server.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lanner.client.LannerUrl;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code lanner} command, with the options that all its subcommands share. */
@Command(
        name = "lanner",
        description = "Runs a queue manager, and works with its queues and messages.",
        versionProvider = RootCommand.Version.class,
        footer = "%nTo log in, set LANNER_USER, and LANNER_PASSWORD or LANNER_PASSWORD_FILE.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {
            "0:Done",
            "1:No message was there",
            "2:Failed",
            "3:Some messages were left, and standard error says why"
        })
public final class RootCommand {
    public final Terminal terminal;

    @Option(
            names = "--url",
            scope = ScopeType.INHERIT,
            paramLabel = "URL",
            description = "The queue manager. Default: LANNER_URL, or else " + LannerUrl.DEFAULT + ".")
    private @Nullable String url;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON, one value to a line.")
    private boolean json;

    @Option(
            names = {"-h", "--help"},
            scope = ScopeType.INHERIT,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show Lanner's version.")
    boolean version;

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "Lanner "
                        + requireNonNullElse(
                                RootCommand.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }

    public RootCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    public ManagerAccess manager() {
        return new ManagerAccess(url, terminal);
    }

    public boolean printsJson() {
        return json;
    }

    /** Reports a result as text, or as JSON if that was asked for. */
    public int report(String text, Object value) {
        return reportLazily(() -> text, () -> value);
    }

    /** For a long result, of which only the form that is printed should be made. */
    public int reportLazily(Supplier<String> text, Supplier<Object> value) {
        if (json) {
            terminal.printJson(value.get());
        } else {
            terminal.println(text.get());
        }
        return ExitCode.DONE;
    }

    /** Reports a change that has been made, so an error in the printing says that too. */
    public int reportChange(String text, Map<String, ?> fields) {
        return Failures.advising(() -> report(text, new TreeMap<>(fields)), "The command took effect: " + text);
    }
}
