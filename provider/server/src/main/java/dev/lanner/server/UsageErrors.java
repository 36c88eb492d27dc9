package dev.lanner.server;

import dev.lanner.core.name.NearNames;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words a mistake in the arguments. */
final class UsageErrors {
    private UsageErrors() {}

    static String message(ParameterException failure, String[] arguments) {
        return "%s See '%s --help'."
                .formatted(
                        explained(failure, arguments),
                        failure.getCommandLine().getCommandSpec().qualifiedName());
    }

    private static String explained(ParameterException failure, String[] arguments) {
        String cause = String.valueOf(withoutPasswords(failure, arguments));
        List<String> near =
                failure instanceof UnmatchedArgumentException unmatched && cause.equals(failure.getMessage())
                        ? nearest(unmatched)
                        : List.of();
        return cause
                + (cause.endsWith(".") || cause.endsWith("?") ? "" : ".")
                + (near.isEmpty() ? "" : " Did you mean '" + near.get(0) + "'?");
    }

    private static List<String> nearest(UnmatchedArgumentException failure) {
        CommandSpec command = failure.getCommandLine().getCommandSpec();
        return failure.getUnmatched().isEmpty()
                ? List.of()
                : NearNames.of(
                        failure.getUnmatched().get(0),
                        failure.isUnknownOption()
                                ? command.optionsMap().keySet()
                                : command.subcommands().keySet());
    }

    /** Picocli repeats the arguments that it does not understand, and standard error often goes to a log. */
    private static @Nullable String withoutPasswords(ParameterException failure, String[] arguments) {
        boolean setsPassword = failure.getCommandLine().getCommandSpec().findOption("--password-stdin") != null;
        if ((setsPassword && failure instanceof UnmatchedArgumentException)
                || Arrays.stream(arguments)
                        .anyMatch(argument -> argument.matches("(?s)--?pass(word|wd)?(-stdin=.*|=.*)?"))) {
            return "An argument is not known, and is not shown in case it is a password. A password is never an argument: "
                    + (setsPassword ? "pipe it to --password-stdin" : "set LANNER_USER and LANNER_PASSWORD");
        }
        return failure.getMessage();
    }
}
