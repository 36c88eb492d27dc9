package dev.lanner.server.access;

import dev.lanner.client.Secrets;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.server.cli.Terminal;
import picocli.CommandLine.Option;

/** Where a new password comes from. It is never an argument, which other users of the machine could see. */
final class PasswordOptions {
    @Option(
            names = "--password-stdin",
            description = "Read the password from standard input. On a terminal, it is asked for instead.")
    private boolean fromInput;

    @Option(names = "--certificate-only", description = "No password: the user logs in by a client certificate.")
    private boolean certificateOnly;

    PasswordHash read(Terminal terminal) {
        if (certificateOnly && fromInput) {
            throw invalid("Give either --password-stdin or --certificate-only, not both");
        } else if (certificateOnly) {
            return PasswordHash.NONE;
        } else if (terminal.interactive()) {
            String typed = Secrets.oneLine(terminal.askHidden().apply("New password: "), "what was typed");
            if (!typed.equals(terminal.askHidden().apply("The same again: "))) {
                throw invalid("The two passwords differ");
            }
            return PasswordHash.of(typed);
        } else if (!fromInput) {
            throw invalid(
                    "There is no terminal to ask for the password. Pipe it to --password-stdin, or give --certificate-only");
        }
        return PasswordHash.of(Secrets.line(terminal.in(), "standard input"));
    }

    private static LannerException invalid(String cause) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, cause + ". Nothing was changed.");
    }
}
