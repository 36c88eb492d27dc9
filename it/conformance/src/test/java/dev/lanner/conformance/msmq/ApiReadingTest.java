package dev.lanner.conformance.msmq;

import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_CURSOR_ACTION;
import static dev.lanner.msmq.MessageQueueErrorCode.INVALID_HANDLE;
import static dev.lanner.msmq.MessageQueueErrorCode.IO_TIMEOUT;
import static dev.lanner.msmq.MessageQueueErrorCode.MESSAGE_ALREADY_RECEIVED;
import static dev.lanner.msmq.MessageQueueErrorCode.MESSAGE_NOT_FOUND;
import static dev.lanner.msmq.MessageQueueErrorCode.OPERATION_CANCELED;
import static dev.lanner.msmq.MessageQueueErrorCode.QUEUE_NOT_FOUND;
import static dev.lanner.msmq.MessageQueueErrorCode.SHARING_VIOLATION;
import static dev.lanner.msmq.MessageQueueErrorCode.TRANSACTION_USAGE;
import static dev.lanner.msmq.MessageQueueTransactionType.NONE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.name.QueueName;
import dev.lanner.msmq.ArrivalListener;
import dev.lanner.msmq.Cursor;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageEnumerator;
import dev.lanner.msmq.MessageLookupAction;
import dev.lanner.msmq.MessagePriority;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueues;
import dev.lanner.msmq.PeekAction;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ApiReadingTest extends ApiFixture {
    @Test
    void lookupIdsLeadBothWays() {
        fill(orders, "a", "b", "c", "d");
        long b = orders.getAllMessages().get(1).getLookupId();

        assertThat(text(orders.peekByLookupId(MessageLookupAction.LAST, 0))).isEqualTo("d");
        assertThat(text(orders.receiveByLookupId(b))).isEqualTo("b");
        assertFails(() -> orders.peekByLookupId(b), MESSAGE_NOT_FOUND, "" + b);
        assertThat(text(orders.receiveByLookupId(MessageLookupAction.NEXT, b, NONE)))
                .isEqualTo("c");
        assertThat(text(orders.receiveByLookupId(MessageLookupAction.PREVIOUS, b, NONE)))
                .isEqualTo("a");
        assertThat(text(orders.receiveByLookupId(MessageLookupAction.FIRST, 0, NONE)))
                .isEqualTo("d");
        assertFails(() -> orders.receiveByLookupId(MessageLookupAction.LAST, 0, NONE), MESSAGE_NOT_FOUND);
    }

    @Test
    void readAheadHidesNothingFromOtherCalls() {
        fill(orders, numbers(100));
        IntStream.range(0, 20).forEach(number -> orders.receive());
        List<Message> rest = orders.getAllMessages();

        assertThat(rest).hasSize(80);
        assertThat(text(orders.peek(ZERO))).isEqualTo("20");
        assertThat(text(orders.receiveById(rest.get(1).getId()))).isEqualTo("21");
        assertThat(text(orders.receive(ZERO, orders.createCursor()))).isEqualTo("20");
        assertThat(text(orders.receive(ZERO))).isEqualTo("22");
    }

    @Test
    void aCursorFollowsTheStateTable() {
        fill(orders, "a", "b", "c", "d");
        Cursor cursor = orders.createCursor();

        assertFails(() -> orders.peek(ZERO, cursor, PeekAction.NEXT), ILLEGAL_CURSOR_ACTION);
        assertThat(text(orders.receive(ZERO, cursor))).isEqualTo("a");
        assertThat(text(orders.peek(ZERO, cursor, PeekAction.CURRENT))).isEqualTo("b");
        assertThat(text(orders.peek(ZERO, cursor, PeekAction.CURRENT))).isEqualTo("b");
        assertThat(text(orders.peek(ZERO, cursor, PeekAction.NEXT))).isEqualTo("c");
        assertThat(text(orders.receive(ZERO, cursor))).isEqualTo("c");
        assertFails(() -> orders.peek(ZERO, cursor, PeekAction.NEXT), ILLEGAL_CURSOR_ACTION);
        assertThat(text(orders.peek(ZERO, cursor, PeekAction.CURRENT))).isEqualTo("d");
        assertFails(() -> orders.peek(ZERO, cursor, PeekAction.NEXT), IO_TIMEOUT);
        fill(orders, "e");
        assertThat(text(orders.peek(ZERO, cursor, PeekAction.CURRENT))).isEqualTo("e");

        assertFails(() -> ledger.receive(ZERO, cursor), INVALID_HANDLE, "another queue");
        cursor.close();
        assertFails(() -> orders.receive(ZERO, cursor), INVALID_HANDLE, "closed");
    }

    @Test
    void aCursorGoesOnFromAMessageThatSomeoneHasTaken() {
        fill(ledger, "a", "b");
        Cursor cursor = ledger.createCursor();
        ledger.peek(ZERO, cursor, PeekAction.CURRENT);
        elsewhere("ledger").receive(begin());

        assertFails(() -> ledger.peek(ZERO, cursor, PeekAction.CURRENT), MESSAGE_ALREADY_RECEIVED);
        assertFails(() -> ledger.receive(ZERO, cursor), MESSAGE_ALREADY_RECEIVED);
        assertThat(text(ledger.peek(ZERO, cursor, PeekAction.NEXT))).isEqualTo("b");
    }

    @Test
    void aCursorThatWaitsAtTheEndTakesAnUrgentArrival() throws Exception {
        fill(orders, "a");
        Cursor cursor = orders.createCursor();
        orders.peek(ZERO, cursor, PeekAction.CURRENT);
        Future<Message> next = waiting(() -> orders.peek(PATIENCE, cursor, PeekAction.NEXT));
        Message urgent = new Message("urgent");
        urgent.setPriority(MessagePriority.HIGHEST);
        orders.send(urgent);

        assertThat(text(result(next))).isEqualTo("urgent");
    }

    @Test
    void cursorsThatRaceTakeEachMessageOnceAndInOrder() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(3);
        closeLater(threads::shutdownNow);
        List<Future<List<Integer>>> takers = Stream.of(orders, orders, elsewhere("orders"))
                .map(queue -> threads.submit(() -> {
                    Cursor cursor = queue.createCursor();
                    return IntStream.range(0, 100)
                            .mapToObj(count -> Integer.valueOf(text(queue.receive(PATIENCE, cursor))))
                            .toList();
                }))
                .toList();
        fill(orders, numbers(300));

        Set<Integer> all = new HashSet<>();
        for (Future<List<Integer>> taker : takers) {
            assertThat(result(taker)).isSorted();
            all.addAll(taker.get());
        }
        assertThat(all).hasSize(300);
    }

    @Test
    void aCursorOnAPausedQueueTimesOut() {
        fill(orders, "a");
        admin.pause(QueueName.parse("orders"));

        assertFails(() -> orders.receive(Duration.ofMillis(50), orders.createCursor()), IO_TIMEOUT);
        assertFails(() -> orders.receiveByLookupId(MessageLookupAction.FIRST, 0, NONE), MESSAGE_NOT_FOUND);
    }

    @Test
    void anEnumeratorRemovesOnItsWayAndThenStartsAgain() {
        fill(orders, "keep 1", "drop", "drop", "keep 2");
        MessageEnumerator messages = orders.getMessageEnumerator();
        assertThat(messages.removeCurrent()).isNull();
        while (messages.moveNext()) {
            if (text(messages.getCurrent()).equals("drop")) {
                messages.removeCurrent();
            }
        }

        assertThat(texts(orders)).containsExactly("keep 1", "keep 2");
        assertFails(messages::getCurrent, ILLEGAL_CURSOR_ACTION);
        assertThat(messages.moveNext()).isTrue();
        assertThat(text(messages.getCurrent())).isEqualTo("keep 1");
    }

    @Test
    void theSecondEnumeratorEndsAfterARemovalAsDotNetsDoes() {
        fill(orders, "a", "b");
        MessageEnumerator messages = orders.getMessageEnumerator2();
        messages.moveNext();
        messages.removeCurrent();

        assertThat(messages.moveNext()).isFalse();
        assertThat(messages.moveNext()).isTrue();
        assertThat(text(messages.getCurrent())).isEqualTo("b");
    }

    @Test
    void futuresGiveAMessageOrATimeout() throws Exception {
        Future<Message> peek = orders.peekAsync();
        fill(orders, "a");

        assertThat(text(result(peek))).isEqualTo("a");
        assertThat(text(result(orders.receiveAsync(ZERO, orders.createCursor()))))
                .isEqualTo("a");
        assertFails(orders.receiveAsync(Duration.ofMillis(10)), IO_TIMEOUT);
    }

    @Test
    void aFutureThatIsCancelledOrTimedOutTakesNoMessage() {
        CompletableFuture<Message> cancelled = orders.receiveAsync();
        CompletableFuture<Message> timedOut = orders.receiveAsync().orTimeout(20, TimeUnit.MILLISECONDS);
        assertThatThrownBy(() -> result(timedOut)).hasCauseInstanceOf(TimeoutException.class);
        assertThat(cancelled.cancel(false)).isTrue();
        CompletableFuture<Message> closed = orders.receiveAsync();
        orders.close();
        assertFails(closed, OPERATION_CANCELED);

        fill(orders, "a");
        assertThat(orders.receive(ZERO).isRedelivered()).isFalse();
    }

    @Test
    void aCancelThatRacesWithAnArrivalLosesNothing() throws Exception {
        MessageQueue sender = elsewhere("orders");
        for (String text : numbers(300)) {
            CompletableFuture<Message> pending = orders.receiveAsync();
            sender.send(text, NONE);
            Message message = pending.cancel(true) ? orders.receive(PATIENCE) : result(pending);
            assertThat(text(message)).isEqualTo(text);
        }
        assertThat(orders.getMessageCount()).isZero();
    }

    @Test
    void anInterruptEndsAWait() {
        Thread.currentThread().interrupt();
        assertFails(orders::receive, OPERATION_CANCELED);
        assertFails(orders::peek, OPERATION_CANCELED);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aListenerThatThrowsGetsItsMessageAgain() {
        List<String> seen = new CopyOnWriteArrayList<>();
        fill(orders, "a", "b");
        ArrivalListener listener = orders.listen(message -> {
            seen.add(text(message));
            if (seen.size() == 1) {
                throw new IllegalStateException("Not now");
            }
        });

        await().until(() -> seen.size() == 3);
        listener.close();
        assertThat(seen).containsExactly("a", "a", "b");
        assertThat(orders.getMessageCount()).isZero();
    }

    @Test
    void aListenerCanCloseItsOwnQueue() {
        List<String> seen = new CopyOnWriteArrayList<>();
        fill(orders, "a", "b");
        orders.listen(message -> {
            orders.close();
            seen.add(text(message));
        });

        await().until(() -> !seen.isEmpty() && consumers("orders") == 0);
        assertThat(seen).containsExactly("a");
        assertThat(texts(orders)).containsExactly("b");
    }

    @Test
    void aListenerCanCloseItsOwnConnection() {
        fill(orders, "a", "b");
        MessageQueues own = closeLater(new MessageQueues(url));
        var closed = new CompletableFuture<String>();
        own.open("orders").listen(message -> {
            own.close();
            closed.complete(text(message));
        });

        assertThat(closed).succeedsWithin(PATIENCE).isEqualTo("a");
        await().until(() -> orders.getMessageCount() == 1 && consumers("orders") == 0);
        assertThat(texts(orders)).containsExactly("b");
    }

    @Test
    void aListenerThatCannotReceiveFailsAtOnce() {
        assertFails(() -> queues.open("missing").listen(message -> {}), QUEUE_NOT_FOUND);
        assertFails(() -> orders.listen((message, transaction) -> {}), TRANSACTION_USAGE);

        assertThat(orders.tryReceive(ZERO)).isEmpty();
        orders.close();
        MessageQueue exclusive = elsewhere("orders");
        exclusive.setDenySharedReceive(true);
        assertThat(exclusive.tryReceive(ZERO)).isEmpty();
        assertFails(() -> orders.listen(message -> {}), SHARING_VIOLATION);
    }
}
