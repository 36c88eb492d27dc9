package dev.lanner.core.name;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The name of a queue. All spellings of one name are equal, whatever their letter case. */
public final class QueueName {
    /** MSMQ's limit, in UTF-16 code units. It does not count a path or a subqueue's suffix. */
    public static final int LENGTH_MAX = 124;

    public static final int SUBQUEUE_LENGTH_MAX = 32;

    static final String TOPIC = "topic:";
    static final String SUBSCRIPTION = "subscription:";
    static final String OUTGOING = "outgoing:";
    static final String TRACE = "trace";
    static final String SYSTEM = "system$";
    static final String JOURNAL = "journal";
    static final String DEAD_LETTERS = "deadletter";
    static final String TRANSACTIONAL_DEAD_LETTERS = "deadxact";
    private static final String POISON = "poison";

    public static final QueueName DEAD_LETTER = system(DEAD_LETTERS);
    public static final QueueName TRANSACTIONAL_DEAD_LETTER = system(TRANSACTIONAL_DEAD_LETTERS);
    public static final QueueName TRACE_REPORTS = system(TRACE);
    public static final QueueName MACHINE_JOURNAL = system(JOURNAL);

    private final Address address;
    private final String suffix;
    private final String text;

    /** How a name finds its queue. Only the queue manager can resolve any but a local {@link Path}. */
    public sealed interface Address {}

    /**
     * A queue by its own name.
     *
     * @param host empty for the queue manager that is asked
     * @param owner the client whose temporary queue this is
     */
    public record Path(
            String host,
            boolean isPublic,
            String name,
            @Nullable UUID owner) implements Address {
        @Override
        public String toString() {
            if (isPublic) {
                return (host.isEmpty() ? "." : host) + "\\" + name;
            }
            return host.isEmpty() ? name : host + (name.equals(SYSTEM) ? "\\" : "\\private$\\") + name;
        }
    }

    /** A public queue by its id. */
    public record PublicId(UUID id) implements Address {
        @Override
        public String toString() {
            return "PUBLIC=" + id;
        }
    }

    /** A private queue by its number. */
    public record PrivateNumber(UUID manager, long number) implements Address {
        @Override
        public String toString() {
            return "PRIVATE=%s\\%08x".formatted(manager, number);
        }
    }

    /** The system queues of a queue manager, by its id. */
    public record Machine(UUID manager) implements Address {
        @Override
        public String toString() {
            return "MACHINE=" + manager;
        }
    }

    /** A topic by its id, which is how MSMQ names a distribution list. */
    public record ListId(UUID id) implements Address {
        @Override
        public String toString() {
            return "DL=" + id;
        }
    }

    /** Several queues and topics, for one send to all of them. */
    public record Several(List<QueueName> elements) implements Address {
        @Override
        public String toString() {
            return elements.stream()
                    .map(each -> each.address instanceof Path ? "DIRECT=OS:" + each.pathName() : each.text)
                    .collect(Collectors.joining(","));
        }
    }

    /**
     * The queue in which messages wait for a queue of another queue manager.
     *
     * @param there that queue, as its own queue manager names it
     */
    public record Outgoing(String host, QueueName there) implements Address {
        /** The name that senders use. */
        public QueueName destination() {
            return there.seenFromOutside(host);
        }

        @Override
        public String toString() {
            return OUTGOING + host + "/" + there;
        }
    }

    /** The one public queue with this label. */
    public record Label(String label) implements Address {
        @Override
        public String toString() {
            return "Label:" + label;
        }
    }

    QueueName(Address address, String suffix) {
        this.address = address;
        this.suffix = suffix;
        text = suffix.isEmpty() ? address.toString() : address + ";" + suffix;
    }

    /**
     * Reads {@code orders}, or any of MSMQ's path names and format names, with or without a suffix such as {@code
     * ;poison}. Throws {@link ErrorCode#INVALID_QUEUE_NAME}, {@link ErrorCode#INVALID_FORMAT_NAME} or {@link
     * ErrorCode#UNSUPPORTED_NAME}.
     */
    public static QueueName parse(String given) {
        return new NameParser(given).parse();
    }

    /** The name of a client's temporary queue. */
    public static QueueName temporary(UUID client, long number) {
        String name = "temporary-" + client + "-" + Long.toUnsignedString(number) + "$";
        return new QueueName(new Path("", false, name, client), "");
    }

    /** Reads a topic's name, with or without {@code topic:} before it, or its path name or format name. */
    public static QueueName topic(String given) {
        QueueName name = parse(withTopicPrefix(given));
        if (!name.isTopic()) {
            throw new LannerException(ErrorCode.INVALID_QUEUE_NAME, Quoted.of(given) + " is not the name of a topic.");
        }
        return name;
    }

    /** What {@link #parse} takes for the text that {@link #topic} takes. */
    public static String withTopicPrefix(String given) {
        return isBareTopic(given) ? TOPIC + given : given;
    }

    /** The reverse. A name such as {@code topic:topic:news} keeps its prefix, since the rest would mean another. */
    public static String withoutTopicPrefix(String spelling) {
        String rest = foldCase(spelling).startsWith(TOPIC) ? spelling.substring(TOPIC.length()) : spelling;
        return isBareTopic(rest) ? rest : spelling;
    }

    private static boolean isBareTopic(String text) {
        return !foldCase(text).startsWith(TOPIC) && !isFormatName(text) && text.indexOf('\\') < 0;
    }

    public static QueueName outgoing(String host, QueueName there) {
        return new QueueName(new Outgoing(host, there), "");
    }

    public static QueueName temporaryTopic(UUID client, long number) {
        return topic(temporary(client, number).text);
    }

    /** The queue of a subscription, named as nearly after this text as the rules on names allow. */
    public static QueueName subscription(String text) {
        String plain = foldCase(text).replaceAll("[^\\p{L}\\p{N}._/~-]", "_");
        return parse(SUBSCRIPTION + plain);
    }

    /** The length of the {@code topic:}, {@code subscription:} or {@code outgoing:} that starts a short form, or 0. */
    public static int kindLength(String name) {
        boolean hasKind = name.startsWith(TOPIC) || name.startsWith(SUBSCRIPTION) || name.startsWith(OUTGOING);
        return hasKind ? name.indexOf(':') + 1 : 0;
    }

    /** Whether the text is one of MSMQ's format names, as opposed to a path or a label. */
    public static boolean isFormatName(String given) {
        return NameParser.isFormatName(foldCase(given));
    }

    /** Folds letter by letter, because {@link String#toLowerCase} can change the length and looks at neighbours. */
    public static String foldCase(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); ) {
            int character = text.codePointAt(at);
            folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(character)));
            at += Character.charCount(character);
        }
        return folded.toString();
    }

    public Address address() {
        return address;
    }

    /** What follows the semicolon, or nothing. */
    public String suffix() {
        return suffix;
    }

    /** The same suffix on another queue. */
    public QueueName at(Address other) {
        return new QueueName(other, suffix);
    }

    /** Whether applications create it and send to it: no journal, subqueue or system queue. */
    public boolean isOrdinary() {
        return suffix.isEmpty();
    }

    public boolean isPublic() {
        return address instanceof Path path ? path.isPublic() : address instanceof PublicId || address instanceof Label;
    }

    /** One of the queue manager's own: its journal and its two dead-letter queues. */
    public boolean isSystem() {
        return address instanceof Machine
                || (address instanceof Path path && path.name().equals(SYSTEM));
    }

    /** A topic holds no messages. What is sent to it goes to each of its members. */
    public boolean isTopic() {
        return address instanceof ListId
                || (address instanceof Path path && path.name().startsWith(TOPIC));
    }

    /** A topic's name without {@code topic:}. */
    public String topicName() {
        return withoutTopicPrefix(text);
    }

    /** The queue of a topic's subscription, or a subqueue or the journal of one. */
    public boolean isSubscription() {
        return address instanceof Path path && path.name().startsWith(SUBSCRIPTION);
    }

    public boolean isOutgoing() {
        return address instanceof Outgoing;
    }

    /** The name by which other queue managers know what this name means on that host. */
    public QueueName seenFromOutside(String host) {
        if (address instanceof Several several) {
            return at(new Several(several.elements().stream()
                    .map(each -> each.seenFromOutside(host))
                    .toList()));
        }
        return address instanceof Path path && path.host().isEmpty()
                ? at(new Path(host, path.isPublic(), path.name(), path.owner()))
                : this;
    }

    /** Those of a name that lists several, or else this one. */
    public List<QueueName> elements() {
        return address instanceof Several several ? several.elements() : List.of(this);
    }

    public boolean isJournal() {
        return suffix.equals(JOURNAL);
    }

    public boolean isSubqueue() {
        return !isOrdinary() && !isJournal() && !isSystem();
    }

    public boolean isPoison() {
        return suffix.equals(POISON);
    }

    /** Where this queue's poison messages go. A journal or a system queue has no such place, and gives itself. */
    public QueueName poison() {
        return isJournal() || isSystem() || isOutgoing() ? this : new QueueName(address, POISON);
    }

    public QueueName journal() {
        return new QueueName(address, JOURNAL);
    }

    public QueueName subqueue(String name) {
        return parse(address + ";" + name);
    }

    /** The queue that this subqueue or journal belongs to. Any other queue gives itself. */
    public QueueName parent() {
        return isOrdinary() || isSystem() ? this : new QueueName(address, "");
    }

    public boolean isTemporary() {
        return owner() != null;
    }

    /** The client that made this temporary queue, or null for any other queue. */
    public @Nullable UUID owner() {
        return address instanceof Path path ? path.owner() : null;
    }

    /** As MSMQ writes it, such as {@code .\private$\orders}. */
    public String pathName() {
        if (address instanceof Path path && path.host().isEmpty() && !path.isPublic()) {
            return (isSystem() ? ".\\" : ".\\private$\\") + text;
        }
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof QueueName name && text.equals(name.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** The short form, which parses back to an equal name. */
    @Override
    public String toString() {
        return text;
    }

    private static QueueName system(String suffix) {
        return new QueueName(new Path("", false, SYSTEM, null), suffix);
    }
}
