package dev.lanner.manager.engine.security;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.store.Contents;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who is allowed and denied what, and what that comes to for one user. */
final class AccessLists {
    private static final int ENTRIES_MAX = 200_000;
    private static final int PATTERNS_MAX = 10_000;

    private final Recorder recorder;
    private final Map<Target, Map<Long, Line>> lists = new LinkedHashMap<>();
    private final Set<Target> patterns = new LinkedHashSet<>();
    private int entries;

    /** One principal's part of one list. */
    final class Line {
        final Target target;
        final long principal;
        int allowed;
        int denied;
        private final Item item;

        // The item calls this line only later.
        @SuppressWarnings("NullAway")
        private Line(Target target, long principal) {
            this.target = target;
            this.principal = principal;
            item = new Item(recorder, Item.Kind.GRANT, this::write);
        }

        private void write(Encoder out) {
            out.number(target.queueId())
                    .text(target.text())
                    .number(principal)
                    .number(allowed)
                    .number(denied);
        }
    }

    AccessLists(Contents contents, Recorder recorder) {
        this.recorder = recorder;
        for (Item.Saved saved : Item.Kind.GRANT.in(contents)) {
            Decoder in = saved.fields();
            Line line = add(new Target(in.number(), in.text()), in.number());
            line.allowed = in.count();
            line.denied = in.count();
            line.item.succeed(saved);
        }
    }

    /** The bits of a user's rights on a name, by its own list if it has one, and by the patterns that cover it. */
    int rightsOf(Principal user, QueueName name, @Nullable Target own, boolean isOwner) {
        int allowed = isOwner ? ~0 : 0;
        int denied = 0;
        for (Line line :
                bearingOn(name, own).filter(each -> user.actsAs(each.principal)).toList()) {
            allowed |= line.allowed;
            denied |= line.denied;
        }
        allowed |= (allowed & Right.RECEIVE.bit()) == 0 ? 0 : Right.PEEK.bit();
        denied |= (denied & Right.PEEK.bit()) == 0 ? 0 : Right.RECEIVE.bit() | Right.JOURNAL.bit();
        return (allowed & ~denied) | (isOwner ? Right.PERMISSIONS.bit() : 0);
    }

    /** No pattern covers the machine. */
    Stream<Line> bearingOn(QueueName name, @Nullable Target own) {
        String text = name.parent().toString();
        Stream<Target> covering =
                name.isSystem() ? Stream.empty() : patterns.stream().filter(pattern -> pattern.covers(text));
        return Stream.concat(Stream.ofNullable(own), covering).flatMap(this::on);
    }

    Stream<Line> on(Target target) {
        return lists.getOrDefault(target, Map.of()).values().stream();
    }

    Stream<Line> all() {
        return lists.keySet().stream().flatMap(this::on);
    }

    void change(Target target, long principal, SecurityChange.How how, int rights) {
        Line line = lists.getOrDefault(target, Map.of()).get(principal);
        if (line == null) {
            if (how != SecurityChange.How.REVOKE) {
                checkRoomFor(target);
            }
            line = add(target, principal);
        }
        line.allowed = switch (how) {
            case ALLOW -> line.allowed | rights;
            case SET -> rights;
            case DENY, REVOKE -> line.allowed & ~rights;
        };
        line.denied = switch (how) {
            case DENY -> line.denied | rights;
            case SET -> 0;
            case ALLOW, REVOKE -> line.denied & ~rights;
        };
        if (line.allowed == 0 && line.denied == 0) {
            remove(line);
        } else {
            line.item.save();
        }
    }

    void remove(Stream<Line> lines) {
        lines.toList().forEach(this::remove);
    }

    private Line add(Target target, long principal) {
        var line = new Line(target, principal);
        lists.computeIfAbsent(target, key -> new TreeMap<>()).put(principal, line);
        if (target.isPattern()) {
            patterns.add(target);
        }
        entries++;
        return line;
    }

    private void remove(Line line) {
        Map<Long, Line> list = Objects.requireNonNull(lists.get(line.target));
        list.remove(line.principal);
        if (list.isEmpty()) {
            lists.remove(line.target);
            patterns.remove(line.target);
        }
        entries--;
        line.item.delete();
    }

    private void checkRoomFor(Target target) {
        if (entries >= ENTRIES_MAX
                || (target.isPattern() && patterns.size() >= PATTERNS_MAX && !patterns.contains(target))) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Nothing was granted: the limit is %d grants, and %d patterns. Use groups and wider patterns."
                            .formatted(ENTRIES_MAX, PATTERNS_MAX));
        }
    }
}
