package dev.lanner.core.name;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The name of a queue. All spellings of one name are equal, whatever their letter case. */
public final class QueueName {
    /** MSMQ's limit, in UTF-16 code units. It does not count a path or a subqueue's suffix. */
    public static final int LENGTH_MAX = 124;

    public static final QueueName DEAD_LETTER = new QueueName("system$;deadletter", null);

    private static final String LOCAL = ".\\";
    private static final String PRIVATE = "private$\\";
    private static final String POISON = ";poison";
    private static final String FORBIDDEN = "\\+,\"";
    private static final List<String> FORMAT_PREFIXES =
            List.of("formatname:", "label:", "direct=", "public=", "private=", "machine=", "dl=", "multicast=");
    private static final Pattern TEMPORARY =
            Pattern.compile("temporary-([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})-[0-9]{1,20}\\$");

    private final String text;
    private final @Nullable UUID owner;

    private QueueName(String text, @Nullable UUID owner) {
        this.text = text;
        this.owner = owner;
    }

    /**
     * Reads {@code orders}, {@code .\private$\orders}, {@code private$\orders}, any of these with {@code ;poison}, or
     * {@code system$;deadletter}. Anything else throws {@link ErrorCode#INVALID_QUEUE_NAME}.
     */
    public static QueueName parse(String given) {
        String text = withoutPath(given, foldCase(given));
        if (text.equals(DEAD_LETTER.text)) {
            return DEAD_LETTER;
        }
        int semicolon = text.indexOf(';');
        String queue = semicolon < 0 ? text : text.substring(0, semicolon);
        checkCharacters(given, queue);
        UUID owner = queue.endsWith("$") ? ownerOfReserved(given, queue) : null;
        if (semicolon >= 0 && !text.substring(semicolon).equals(POISON)) {
            throw invalid(given, "';' starts a subqueue, and the only subqueue is ';poison'");
        }
        return new QueueName(text, owner);
    }

    /** The name of a client's temporary queue. */
    public static QueueName temporary(UUID client, long number) {
        return new QueueName("temporary-" + client + "-" + Long.toUnsignedString(number) + "$", client);
    }

    public boolean isPoison() {
        return text.endsWith(POISON);
    }

    /** This queue's poison subqueue. A poison or system queue has none, and gives itself. */
    public QueueName poison() {
        return isPoison() || isSystem() ? this : new QueueName(text + POISON, owner);
    }

    /** The queue that this subqueue belongs to. Any other queue gives itself. */
    public QueueName parent() {
        return isPoison() ? new QueueName(text.substring(0, text.length() - POISON.length()), owner) : this;
    }

    public boolean isSystem() {
        return equals(DEAD_LETTER);
    }

    public boolean isTemporary() {
        return owner != null;
    }

    /** The client that made this temporary queue, or null for any other queue. */
    public @Nullable UUID owner() {
        return owner;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof QueueName name && text.equals(name.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** The short form in lower case, which parses back to an equal name. */
    @Override
    public String toString() {
        return text;
    }

    /** Folds letter by letter, because {@link String#toLowerCase} can change the length and looks at neighbours. */
    static String foldCase(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); ) {
            int character = text.codePointAt(at);
            folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(character)));
            at += Character.charCount(character);
        }
        return folded.toString();
    }

    private static String withoutPath(String given, String path) {
        boolean local = path.startsWith(LOCAL);
        String rest = local ? path.substring(LOCAL.length()) : path;
        boolean isPrivate = rest.startsWith(PRIVATE);
        String name = isPrivate ? rest.substring(PRIVATE.length()) : rest;
        for (String prefix : FORMAT_PREFIXES) {
            if (name.startsWith(prefix)) {
                throw invalid(given, "format names are not supported. Use the queue's own name, such as 'orders'");
            }
        }
        if (local && !isPrivate && !name.equals(DEAD_LETTER.text)) {
            throw invalid(given, "public queues are not supported. Use " + Quoted.of(name) + " for a private queue");
        }
        if (!isPrivate && name.indexOf('\\') > 0) {
            throw noSuchPeer(given, name.substring(0, name.indexOf('\\')));
        }
        if (name.indexOf('@') >= 0) {
            throw noSuchPeer(given, name.substring(name.indexOf('@') + 1));
        }
        return name;
    }

    private static void checkCharacters(String given, String queue) {
        if (queue.isEmpty() || queue.length() > LENGTH_MAX) {
            throw invalid(given, "it has " + queue.length() + " characters, but a name has 1 to " + LENGTH_MAX);
        }
        for (int at = 0; at < queue.length(); ) {
            int character = queue.codePointAt(at);
            if (FORBIDDEN.indexOf(character) >= 0 || Quoted.isUnprintable(character)) {
                throw invalid(given, "a name cannot contain " + Quoted.of(Character.toString(character)));
            }
            at += Character.charCount(character);
        }
        if (Character.isSpaceChar(queue.charAt(0)) || Character.isSpaceChar(queue.charAt(queue.length() - 1))) {
            throw invalid(given, "a name cannot start or end with a space");
        }
    }

    private static UUID ownerOfReserved(String given, String queue) {
        Matcher temporary = TEMPORARY.matcher(queue);
        if (!temporary.matches()) {
            throw invalid(given, "names that end in '$' are reserved. The dead-letter queue is '" + DEAD_LETTER + "'");
        }
        return UUID.fromString(temporary.group(1));
    }

    private static LannerException noSuchPeer(String given, String peer) {
        return invalid(given, "it names a remote queue, and there is no peer " + Quoted.of(peer));
    }

    private static LannerException invalid(String given, String cause) {
        return new LannerException(
                ErrorCode.INVALID_QUEUE_NAME, "Invalid queue name " + Quoted.of(given) + ": " + cause + ".");
    }
}
