package dev.lanner.server.settings;

import dev.lanner.core.name.NearNames;
import dev.lanner.core.name.Quoted;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code LANNER_} variables. No message shows the value of one that is not a setting, since it may be a secret. */
final class Variables {
    /** What the server reads besides its settings. */
    private static final List<String> FIRST_ADMINISTRATOR =
            List.of("ADMIN_USER", "ADMIN_USER_FILE", "ADMIN_PASSWORD", "ADMIN_PASSWORD_FILE");

    /** Those of the other commands, and of the start scripts. */
    private static final List<String> OF_OTHERS =
            List.of("URL", "USER", "USER_FILE", "PASSWORD", "PASSWORD_FILE", "HOME", "JAR", "OPTS");

    /** Kubernetes sets these for a service named lanner or lanner-something, and LANNER_PORT=tcp://... with them. */
    private static final Pattern INJECTED_NAME =
            Pattern.compile(".*_(SERVICE_HOST|SERVICE_PORT(_.+)?|PORT_\\d+_(TCP|UDP|SCTP)(_PROTO|_PORT|_ADDR)?)");

    private static final Pattern INJECTED_PORT = Pattern.compile("(tcp|udp|sctp)://.*");
    private static final int SLIP_MAX = 2;

    private final Map<String, String> values = new HashMap<>();
    private final List<String> notes = new ArrayList<>();

    Variables(Map<String, String> environment) {
        new TreeMap<>(environment).forEach((name, given) -> {
            // An env file from Windows leaves a carriage return at the end of each value.
            String value = given.strip();
            if (name.toUpperCase(Locale.ROOT).startsWith(Setting.PREFIX)
                    && !value.isEmpty()
                    && !isInjected(name, value)) {
                take(name, value);
            }
        });
    }

    /** One that is empty counts as not set. */
    @Nullable
    String of(Setting<?> setting) {
        return values.get(setting.variable());
    }

    /** About those that nothing reads. */
    List<String> notes() {
        return notes;
    }

    private static boolean isInjected(String name, String value) {
        return INJECTED_NAME.matcher(name).matches()
                || (name.endsWith("_PORT") && INJECTED_PORT.matcher(value).matches());
    }

    /** A slip in a setting's name stops the start. Any other name may belong to someone else, and gets a note. */
    private void take(String name, String value) {
        String ending = name.substring(Setting.PREFIX.length());
        List<String> endings = Stream.concat(
                        Setting.ALL.stream().map(setting -> setting.variable().substring(Setting.PREFIX.length())),
                        FIRST_ADMINISTRATOR.stream())
                .toList();
        if (name.startsWith(Setting.PREFIX) && endings.contains(ending)) {
            values.put(name, value);
        } else if (!OF_OTHERS.contains(ending)) {
            String near = NearNames.of(ending, endings).stream().findFirst().orElse("");
            String unknown = "The variable %s is not a setting.".formatted(Quoted.of(name));
            String guess = near.isEmpty() ? "" : " Did you mean '%s%s'?".formatted(Setting.PREFIX, near);
            if (!near.isEmpty() && Math.abs(near.length() - ending.length()) <= SLIP_MAX) {
                throw Setting.invalid(unknown + guess + " Correct it, or unset it.");
            }
            notes.add(unknown + guess + " It is ignored.");
        }
    }
}
