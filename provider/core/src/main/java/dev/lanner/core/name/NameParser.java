package dev.lanner.core.name;

import static dev.lanner.core.name.QueueName.DEAD_LETTERS;
import static dev.lanner.core.name.QueueName.JOURNAL;
import static dev.lanner.core.name.QueueName.SYSTEM;
import static dev.lanner.core.name.QueueName.TRANSACTIONAL_DEAD_LETTERS;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.error.OneLine;
import dev.lanner.core.name.QueueName.Address;
import dev.lanner.core.name.QueueName.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one name: Lanner's short form, or MSMQ's path name or format name, as the C API or .NET spells it. */
final class NameParser {
    private static final String LABEL = "label:";
    private static final String FORMAT_NAME = "formatname:";
    private static final String PRIVATE = "private$\\";
    private static final String JOURNAL_PATH = "\\journal$";
    private static final String FORBIDDEN = "\\;+,\"@";
    private static final int HOST_LENGTH_MAX = 256;
    private static final int ELEMENTS_MAX = 100;
    private static final List<String> FORMAT_PREFIXES =
            List.of(FORMAT_NAME, "direct=", "public=", "private=", "machine=", "dl=", "multicast=", "connector=");
    private static final Set<String> THIS_HOST = Set.of(".", "localhost", "127.0.0.1", "::1", "[::1]");
    private static final Set<String> SYSTEM_SUFFIXES =
            Set.of(JOURNAL, DEAD_LETTERS, TRANSACTIONAL_DEAD_LETTERS, QueueName.TRACE);
    private static final Set<String> KEYWORDS = Set.of(DEAD_LETTERS, TRANSACTIONAL_DEAD_LETTERS, "xactonly");
    private static final Map<String, String> SYSTEM_PATHS =
            Map.of("journal$", JOURNAL, "deadletter$", DEAD_LETTERS, "xactdeadletter$", TRANSACTIONAL_DEAD_LETTERS);
    private static final Pattern NUMBERED = Pattern.compile("(" + Guids.FORM + ")\\\\([0-9a-f]{1,15})");
    private static final Pattern TEMPORARY =
            Pattern.compile("(?:topic:)?temporary-(" + Guids.FORM + ")-[0-9]{1,20}\\$");

    private final String given;
    private ErrorCode code = ErrorCode.INVALID_QUEUE_NAME;
    private String suffix = "";

    NameParser(String given) {
        this.given = given;
    }

    static boolean isFormatName(String folded) {
        for (String prefix : FORMAT_PREFIXES) {
            if (folded.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    QueueName parse() {
        String text = QueueName.foldCase(given);
        if (text.startsWith(LABEL)) {
            return new QueueName(label(given.substring(LABEL.length())), "");
        }
        if (text.startsWith(QueueName.OUTGOING)) {
            return outgoing(text.substring(QueueName.OUTGOING.length()));
        }
        boolean formatName = isFormatName(text);
        if (formatName) {
            code = ErrorCode.INVALID_FORMAT_NAME;
            text = text.startsWith(FORMAT_NAME) ? text.substring(FORMAT_NAME.length()) : text;
            if (text.indexOf(',') >= 0) {
                return new QueueName(several(text), "");
            }
        }
        int semicolon = text.indexOf(';');
        if (semicolon >= 0) {
            suffix = text.substring(semicolon + 1);
            checkCharacters("a subqueue's name", suffix, QueueName.SUBQUEUE_LENGTH_MAX);
            text = text.substring(0, semicolon);
        }
        Address address = formatName ? formatName(text) : path(text);
        QueueName name = new QueueName(address, suffix);
        if (name.isSystem() ? !SYSTEM_SUFFIXES.contains(suffix) : KEYWORDS.contains(suffix)) {
            throw invalid(
                    "the queue manager's own queues are 'system$;deadletter', 'system$;deadxact', 'system$;journal' and 'system$;trace'");
        }
        if (name.isTopic() && !suffix.isEmpty()) {
            throw invalid("a topic has no subqueues and no journal, but its subscriptions do");
        }
        return name;
    }

    private QueueName outgoing(String text) {
        int slash = text.indexOf('/');
        String there = text.substring(slash + 1);
        if (slash < 0
                || there.startsWith(QueueName.OUTGOING)
                || there.indexOf(',') >= 0
                || host(text.substring(0, slash)).isEmpty()) {
            throw invalid("an outgoing queue is named like 'outgoing:hq/orders'");
        }
        return QueueName.outgoing(text.substring(0, slash), QueueName.parse(there));
    }

    private Address several(String text) {
        String[] elements = text.split(",", ELEMENTS_MAX + 1);
        if (elements.length > ELEMENTS_MAX) {
            throw invalid("a name lists at most " + ELEMENTS_MAX + " queues. Make them members of a topic");
        }
        List<QueueName> names = new ArrayList<>();
        for (String element : elements) {
            QueueName name = isFormatName(element.strip()) ? QueueName.parse(element.strip()) : null;
            if (name == null || !name.isOrdinary()) {
                throw invalid("each element of a list is the format name of a queue or a distribution list");
            }
            names.add(name);
        }
        return new QueueName.Several(List.copyOf(names));
    }

    private Address label(String label) {
        if (label.isEmpty()
                || label.length() > QueueName.LENGTH_MAX
                || label.codePoints().anyMatch(OneLine::isUnprintable)) {
            throw invalid("a label to look for has 1 to " + QueueName.LENGTH_MAX + " printable characters");
        }
        return new QueueName.Label(label);
    }

    private Address formatName(String text) {
        int equals = text.indexOf('=');
        String rest = text.substring(equals + 1);
        return switch (text.substring(0, Math.max(0, equals))) {
            case "direct" -> direct(rest);
            case "public" -> new QueueName.PublicId(guid(rest));
            case "machine" -> new QueueName.Machine(guid(rest));
            case "private" -> numbered(rest);
            case "dl" -> new QueueName.ListId(guid(rest.split("@", 2)[0]));
            case "multicast" -> throw unsupported("there is no multicast. Make the queues members of a topic");
            case "connector" -> throw unsupported("there are no connector queues. Use DIRECT=OS:host\\private$\\name");
            default -> throw invalid("a format name starts with DIRECT=, PUBLIC=, PRIVATE=, MACHINE= or DL=");
        };
    }

    private Address direct(String text) {
        int colon = text.indexOf(':');
        String rest = text.substring(colon + 1);
        return switch (text.substring(0, Math.max(0, colon))) {
            case "os", "tcp" -> {
                if (rest.indexOf('\\') < 0 || rest.startsWith(PRIVATE)) {
                    throw invalid("a direct name has a host, as in DIRECT=OS:.\\private$\\orders");
                }
                yield path(rest);
            }
            case "http", "https", "spx", "ipx" ->
                throw unsupported("Lanner has its own protocol. Use DIRECT=OS:host\\private$\\name");
            default -> throw invalid("DIRECT= is followed by OS: or TCP:");
        };
    }

    private Address numbered(String text) {
        Matcher parts = NUMBERED.matcher(text);
        if (!parts.matches()) {
            throw invalid("PRIVATE= is followed by the queue manager's GUID, a backslash and hex digits");
        }
        return new QueueName.PrivateNumber(UUID.fromString(parts.group(1)), Long.parseLong(parts.group(2), 16));
    }

    private UUID guid(String text) {
        UUID id = Guids.parse(text);
        if (id == null) {
            throw invalid("a GUID is 8-4-4-4-12 hex digits, without braces");
        }
        return id;
    }

    private Path path(String text) {
        int backslash = text.indexOf('\\');
        if (backslash < 0 || text.startsWith(PRIVATE)) {
            String name = withoutJournal(text.substring(backslash + 1));
            int at = name.indexOf('@');
            return at < 0 ? named("", false, name) : named(host(name.substring(at + 1)), false, name.substring(0, at));
        }
        String host = host(text.substring(0, backslash));
        String rest = text.substring(backslash + 1);
        String systemSuffix = SYSTEM_PATHS.get(rest);
        if (systemSuffix != null && suffix.isEmpty()) {
            suffix = systemSuffix;
            return named(host, false, SYSTEM);
        }
        boolean isPrivate = rest.startsWith(PRIVATE);
        String name = withoutJournal(isPrivate ? rest.substring(PRIVATE.length()) : rest);
        return named(host, !isPrivate && !name.equals(SYSTEM), name);
    }

    /** .NET spells a queue's journal as one more step of its path. */
    private String withoutJournal(String name) {
        if (!name.endsWith(JOURNAL_PATH) || !suffix.isEmpty()) {
            return name;
        }
        suffix = JOURNAL;
        return name.substring(0, name.length() - JOURNAL_PATH.length());
    }

    private String host(String host) {
        if (host.isEmpty()
                || host.length() > HOST_LENGTH_MAX
                || host.chars().anyMatch(each -> each <= ' ' || each > '~' || FORBIDDEN.indexOf(each) >= 0)
                || host.endsWith("$")
                || isReservedStart(host)
                || QueueName.kindLength(host) > 0) {
            throw invalid("a computer's name is '.', or 1 to " + HOST_LENGTH_MAX + " visible ASCII characters");
        }
        return THIS_HOST.contains(host) ? "" : host;
    }

    private Path named(String host, boolean isPublic, String name) {
        String prefix = name.startsWith(QueueName.TOPIC)
                ? QueueName.TOPIC
                : name.startsWith(QueueName.SUBSCRIPTION) ? QueueName.SUBSCRIPTION : "";
        checkCharacters("a name", name.substring(prefix.length()), QueueName.LENGTH_MAX);
        if (isPublic && !prefix.isEmpty()) {
            throw invalid("a public queue's name cannot start with '" + prefix + "'");
        }
        if (isReservedStart(name)) {
            throw invalid("a name cannot start as a format name or a label does");
        }
        if (!name.endsWith("$") || name.equals(SYSTEM)) {
            return new Path(host, isPublic, name, null);
        }
        Matcher temporary = TEMPORARY.matcher(name);
        if (isPublic || !temporary.matches()) {
            throw invalid("names that end in '$' are reserved. The dead-letter queue is 'system$;deadletter'");
        }
        return new Path(host, false, name, UUID.fromString(temporary.group(1)));
    }

    /** The short form of such a name would read back as something else. */
    private static boolean isReservedStart(String text) {
        return isFormatName(text) || text.startsWith(LABEL) || text.startsWith(QueueName.OUTGOING);
    }

    private void checkCharacters(String what, String text, int lengthMax) {
        if (text.isEmpty() || text.length() > lengthMax) {
            throw invalid(
                    "%s has 1 to %d characters, but this has %d characters".formatted(what, lengthMax, text.length()));
        }
        for (int at = 0; at < text.length(); ) {
            int character = text.codePointAt(at);
            if (FORBIDDEN.indexOf(character) >= 0 || OneLine.isUnprintable(character)) {
                throw invalid(what + " cannot contain " + Quoted.of(Character.toString(character)));
            }
            at += Character.charCount(character);
        }
        if (Character.isSpaceChar(text.charAt(0)) || Character.isSpaceChar(text.charAt(text.length() - 1))) {
            throw invalid(what + " cannot start or end with a space");
        }
    }

    private LannerException invalid(String cause) {
        return new LannerException(code, "Invalid queue name " + Quoted.of(given) + ": " + cause + ".");
    }

    private LannerException unsupported(String cause) {
        return new LannerException(ErrorCode.UNSUPPORTED_NAME, "Cannot use " + Quoted.of(given) + ": " + cause + ".");
    }
}
