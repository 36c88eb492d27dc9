package dev.lanner.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.bytes.Digests;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Memo;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * Makes a repeated call harmless. Its commit leaves a memo under its key, with a digest of the request and the ids that it
 * sent, so the work and the memory of it are on disk together. Calls with one key take turns.
 */
final class Idempotency {
    private static final int KEY_LENGTH_MAX = 200;
    private static final Duration KEEP = Duration.ofHours(24);
    private static final Duration TURN_WAIT_MAX = Duration.ofSeconds(30);
    private static final int DIGEST_LENGTH = 22;

    private final Map<List<String>, CompletableFuture<Boolean>> running = new ConcurrentHashMap<>();

    /** Commits, with the memo that the function gives for the ids that it sends, and returns those. */
    interface Work {
        List<MessageId> commit(Function<List<MessageId>, @Nullable Memo> memo);
    }

    /**
     * The ids that the work has sent, now or the first time.
     *
     * @param details its text is what else, besides the target and the body that has been read, makes the request what it is
     */
    List<MessageId> once(Call call, Object details, Work work) {
        String key = call.header(Call.IDEMPOTENCY_KEY);
        if (key == null) {
            return work.commit(ids -> null);
        } else if (key.isEmpty() || key.length() > KEY_LENGTH_MAX) {
            throw Refusal.invalid("An Idempotency-Key has 1 to %d characters, but this one has %d, so nothing was done."
                    .formatted(KEY_LENGTH_MAX, key.length()));
        }
        String digest = digest(call, details.toString());
        List<String> turn = List.of(call.connection().user(), key);
        var mine = new CompletableFuture<Boolean>();
        awaitTurn(turn, mine);
        try {
            String memoKey = "http " + key;
            String earlier = call.admin().recall(memoKey);
            if (earlier.isEmpty()) {
                return work.commit(ids -> new Memo(memoKey, "", digest + write(ids), KEEP.toMillis()));
            } else if (!earlier.startsWith(digest)) {
                throw new Refusal(
                        HttpStatus.UNPROCESSABLE_ENTITY_422,
                        ErrorCode.ALREADY_DONE,
                        "The Idempotency-Key %s has been used for another request, so nothing was done. Use a new key."
                                .formatted(Quoted.of(key)));
            }
            call.setHeader("Idempotent-Replayed", "true");
            return read(earlier.substring(DIGEST_LENGTH));
        } finally {
            running.remove(turn);
            mine.complete(true);
        }
    }

    private void awaitTurn(List<String> turn, CompletableFuture<Boolean> mine) {
        long deadline = System.nanoTime() + TURN_WAIT_MAX.toNanos();
        for (CompletableFuture<Boolean> other; (other = running.putIfAbsent(turn, mine)) != null; ) {
            if (!other.copy()
                    .completeOnTimeout(false, deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
                    .join()) {
                throw new LannerException(
                        ErrorCode.UNAVAILABLE,
                        "Another call with this Idempotency-Key has been under way for %d s. Repeat this one later."
                                .formatted(TURN_WAIT_MAX.toSeconds()));
            }
        }
    }

    private static String digest(Call call, String details) {
        Base64.Encoder base64 = Base64.getEncoder();
        String body = base64.encodeToString(call.body().digest());
        byte[] request = String.join("\n", body, call.target(), details).getBytes(UTF_8);
        return base64.encodeToString(Digests.sha256(request)).substring(0, DIGEST_LENGTH);
    }

    /** A queue manager's id is written only where it changes, so that a thousand ids fit in a memo. */
    private static String write(List<MessageId> ids) {
        var text = new StringJoiner(" ");
        UUID manager = null;
        for (MessageId id : ids) {
            if (!id.manager().equals(manager)) {
                manager = id.manager();
                text.add(manager.toString());
            }
            text.add(Long.toUnsignedString(id.counter(), Character.MAX_RADIX));
        }
        return text.toString();
    }

    private static List<MessageId> read(String text) {
        List<MessageId> ids = new ArrayList<>();
        UUID manager = null;
        for (String word : text.split(" ", -1)) {
            if (word.contains("-")) {
                manager = UUID.fromString(word);
            } else if (manager != null) {
                ids.add(new MessageId(manager, Long.parseUnsignedLong(word, Character.MAX_RADIX)));
            }
        }
        return ids;
    }
}
