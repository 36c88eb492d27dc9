package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.IO_TIMEOUT;
import static dev.lanner.msmq.MessageQueueErrorCode.MESSAGE_NOT_FOUND;
import static dev.lanner.msmq.MessageQueueErrorCode.TRANSACTION_USAGE;
import static dev.lanner.msmq.MessageQueueTransactionType.NONE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.msmq.Cursor;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageLookupAction;
import dev.lanner.msmq.MessagePriority;
import dev.lanner.msmq.PeekAction;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class ReadingTest extends RulesFixture {

    @Test
    void aPeekChangesNothingAndAReceiveIsFinalWhenItReturns() {
        fill(orders, "a", "b");
        orders.peek(ZERO);
        orders.peek(ZERO);

        Message received = orders.receive(ZERO);

        assertThat(text(received)).isEqualTo("a");
        assertThat(received.isRedelivered()).isFalse();
        assertThat(received.getAbortCount()).isZero();
        assertThat(texts(elsewhere("orders"))).containsExactly("b");
    }

    @Test
    void aWaitThatRunsOutIsATimeoutAndComesNoEarlier() {
        Duration timeout = Duration.ofMillis(50);
        for (Runnable wait : List.<Runnable>of(
                () -> orders.peek(timeout),
                () -> orders.receive(timeout),
                () -> orders.receive(timeout, orders.createCursor()),
                () -> orders.peekByCorrelationId("a", timeout))) {
            long started = System.nanoTime();
            assertFails(wait, IO_TIMEOUT);
            assertThat(Duration.ofNanos(System.nanoTime() - started)).isGreaterThan(timeout.minusMillis(2));
        }
    }

    @Test
    void aCursorLocksNothingAndSeesLaterArrivalsButNotUrgentOnesBehindIt() {
        fill(orders, "a");
        Cursor cursor = orders.createCursor();
        orders.peek(ZERO, cursor, PeekAction.CURRENT);
        orders.send(at(MessagePriority.HIGHEST, "urgent"));
        fill(orders, "b");

        assertThat(text(orders.peek(ZERO, cursor, PeekAction.NEXT))).isEqualTo("b");
        assertThat(text(elsewhere("orders").receiveByLookupId(MessageLookupAction.LAST, 0, NONE)))
                .isEqualTo("b");
        assertFails(() -> orders.peek(ZERO, cursor, PeekAction.NEXT), IO_TIMEOUT);
    }

    @Test
    void aSearchTakesTheFirstMatchInQueueOrderAndTouchesNoOther() {
        fill(orders, "other");
        for (MessagePriority priority : List.of(MessagePriority.LOWEST, MessagePriority.LOW)) {
            Message reply = at(priority, priority.name());
            reply.setCorrelationId("request");
            orders.send(reply);
        }

        assertThat(text(orders.peekByCorrelationId("request"))).isEqualTo("LOW");
        assertThat(text(orders.receiveByCorrelationId("request"))).isEqualTo("LOW");
        assertThat(texts(orders)).containsExactly("other", "LOWEST");
        assertThat(orders.getAllMessages()).noneMatch(Message::isRedelivered);
    }

    @Test
    void aSearchWithoutATimeoutIsNotFoundAndWithOneTimesOut() {
        fill(orders, "other");
        String id = UUID.randomUUID() + "\\1";

        assertFails(() -> orders.peekById(id), MESSAGE_NOT_FOUND);
        assertFails(() -> orders.receiveById(id), MESSAGE_NOT_FOUND);
        assertFails(() -> orders.peekById(id, ZERO), IO_TIMEOUT);
        assertFails(() -> orders.receiveById(id, ZERO), IO_TIMEOUT);
    }

    @Test
    void unrelatedArrivalsDoNotProlongASearch() {
        var threads = Executors.newSingleThreadExecutor();
        closeLater(threads::shutdownNow);
        Future<Message> search = threads.submit(() -> orders.receiveByCorrelationId("request", Duration.ofMillis(200)));

        await().until(() -> {
            orders.send("unrelated");
            return search.isDone();
        });

        assertFails(search, IO_TIMEOUT);
    }

    @Test
    void theLowSevenBytesOfALookupIdRiseAcrossQueues() {
        orders.send(at(MessagePriority.LOWEST, "a"));
        receipts.send(at(MessagePriority.HIGHEST, "b"));
        fill(ledger, "c");

        assertThat(List.of(orders, receipts, ledger))
                .extracting(queue -> queue.peek(ZERO).getLookupId() & 0x00FF_FFFF_FFFF_FFFFL)
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void lookupsCrossPrioritiesAndEndWithoutWaiting() {
        orders.send(at(MessagePriority.LOWEST, "low"));
        orders.send(at(MessagePriority.HIGHEST, "high"));
        Message first = orders.peekByLookupId(MessageLookupAction.FIRST, 0);
        Message last = orders.peekByLookupId(MessageLookupAction.LAST, 0);

        assertThat(text(orders.peekByLookupId(MessageLookupAction.NEXT, first.getLookupId())))
                .isEqualTo("low");
        assertThat(text(orders.peekByLookupId(MessageLookupAction.PREVIOUS, last.getLookupId())))
                .isEqualTo("high");
        assertFails(() -> orders.peekByLookupId(MessageLookupAction.NEXT, last.getLookupId()), MESSAGE_NOT_FOUND);
        assertFails(() -> orders.peekByLookupId(MessageLookupAction.PREVIOUS, first.getLookupId()), MESSAGE_NOT_FOUND);
    }

    @Test
    void aLookupIdWithItsTopBitSetIsBeyondEveryMessage() {
        fill(orders, "a");

        assertFails(() -> orders.peekByLookupId(-1), MESSAGE_NOT_FOUND);
        assertFails(() -> orders.receiveByLookupId(Long.MIN_VALUE), MESSAGE_NOT_FOUND);
        assertFails(() -> orders.peekByLookupId(MessageLookupAction.NEXT, -1), MESSAGE_NOT_FOUND);
        assertFails(() -> orders.peekByLookupId(MessageLookupAction.NEXT, Long.MAX_VALUE), MESSAGE_NOT_FOUND);
        assertThat(text(orders.peekByLookupId(MessageLookupAction.PREVIOUS, -1)))
                .isEqualTo("a");
    }

    @Test
    void lookupsPassOverALockedMessageAndCannotTakeIt() {
        fill(ledger, "a", "b", "c");
        List<Long> ids = ledger.stream().map(Message::getLookupId).toList();
        ledger.receiveByLookupId(MessageLookupAction.CURRENT, ids.get(1), begin());

        assertThat(text(ledger.peekByLookupId(MessageLookupAction.NEXT, ids.get(0))))
                .isEqualTo("c");
        assertThat(text(ledger.peekByLookupId(MessageLookupAction.PREVIOUS, ids.get(2))))
                .isEqualTo("a");
        assertFails(() -> ledger.receiveByLookupId(ids.get(1)), MESSAGE_NOT_FOUND);
        assertFails(() -> ledger.peekByLookupId(ids.get(1)), TRANSACTION_USAGE);
    }
}
