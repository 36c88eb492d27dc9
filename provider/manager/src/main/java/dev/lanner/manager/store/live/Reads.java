package dev.lanner.manager.store.live;

import dev.lanner.manager.store.Query;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** The queries that wait for a flush, for the indexer, or for a tag index. Any thread may add one. */
final class Reads {
    private final Answers answers;
    private final Queue<Read<?>> asked = new ConcurrentLinkedQueue<>();
    private final Queue<Read<?>> awaitingTags = new ArrayDeque<>();

    /** @param position the last record that the answer must reflect */
    private record Read<R>(Query<R> query, Consumer<R> answer, long position) {
        void answerFrom(Answers answers) throws IOException {
            answer.accept(answers.answer(query));
        }
    }

    Reads(Answers answers) {
        this.answers = answers;
    }

    <R> void add(Query<R> query, Consumer<R> answer, long position) {
        asked.add(new Read<>(query, answer, position));
    }

    /** Whether the oldest query needs no record beyond this position. */
    boolean hasOneWithin(long position) {
        Read<?> oldest = asked.peek();
        return oldest != null && oldest.position() <= position;
    }

    /** Answers the oldest query, unless it has to wait for a tag index. */
    void answerOldest() throws IOException {
        answerOrPark(asked.remove());
    }

    /** Answers the queries whose tag indexes are built by now. */
    void answerParked() throws IOException {
        for (int count = awaitingTags.size(); count > 0; count--) {
            answerOrPark(awaitingTags.remove());
        }
    }

    private void answerOrPark(Read<?> read) throws IOException {
        if (answers.prepare(read.query())) {
            read.answerFrom(answers);
        } else {
            awaitingTags.add(read);
        }
    }
}
