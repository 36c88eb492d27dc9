package dev.lanner.operations;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What has become of the chosen messages. Its size does not depend on their number. */
public final class Tally {
    private static final int REASONS_MAX = 20;
    private static final String OTHER = "Other reasons. Deal with those above, and run it again to see these.";

    private final Map<String, Skip> skips = new LinkedHashMap<>();
    private long done;
    private long skipped;
    private long missing;
    private boolean stopped;

    /**
     * Messages that were passed over for one reason.
     *
     * @param firstLookupId 0 if they could not be read
     */
    public record Skip(String reason, long messages, long firstLookupId) {}

    Tally() {}

    public long done() {
        return done;
    }

    public long skipped() {
        return skipped;
    }

    public List<Skip> skips() {
        return List.copyOf(skips.values());
    }

    /** Whether the choice named no message that was there. */
    public boolean foundNone() {
        return done == 0 && skipped == missing;
    }

    /** Whether the {@link Watcher} ended the work early. */
    public boolean wasStopped() {
        return stopped;
    }

    /** As scripts see it. */
    public Map<String, @Nullable Object> fields() {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("done", done);
        fields.put("skipped", skipped);
        fields.put("reasons", skips.values().stream().map(Tally::fields).toList());
        return fields;
    }

    void addDone(long messages) {
        done += messages;
    }

    void skip(String reason, long lookupId) {
        add(new Skip(skips.size() < REASONS_MAX || skips.containsKey(reason) ? reason : OTHER, 1, lookupId));
    }

    /** Counts what a walk that has ended did not find. */
    void finish(Walk walk, long left) {
        long unseen = walk.unseen(left);
        if (unseen > 0) {
            add(new Skip(
                    "Out of reach: in a prepared XA branch, damaged, or just now expiring or coming due. See 'lanner status'.",
                    unseen,
                    0));
        }
        missing = walk.missing().size();
        walk.missing().forEach(id -> skip("No message has the lookup id. A message gets a new one when it moves.", id));
    }

    /** Tells the watcher, and returns whether to go on. */
    boolean show(Watcher watcher, long total) {
        stopped = !watcher.goesOn(done, skipped, total);
        return !stopped;
    }

    private void add(Skip skip) {
        skipped += skip.messages();
        skips.merge(
                skip.reason(),
                skip,
                (old, more) -> new Skip(old.reason(), old.messages() + more.messages(), old.firstLookupId()));
    }

    private static Map<String, @Nullable Object> fields(Skip skip) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("reason", skip.reason());
        fields.put("messages", skip.messages());
        fields.put("firstLookupId", skip.firstLookupId() == 0 ? null : Long.toString(skip.firstLookupId()));
        return fields;
    }
}
