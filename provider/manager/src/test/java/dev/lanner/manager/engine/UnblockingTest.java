package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.ConsumerOperation.Need;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageOperation.Seize.Purpose;
import dev.lanner.core.wire.QueueSettings;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A consumer that waits behind a message goes on when that one leaves, whoever takes it. */
class UnblockingTest {
    private static final long HOUR_MILLIS = 3_600_000;

    private final Rig rig = new Rig();
    private final WireClient client = rig.client();
    private final WireClient other = rig.client();

    @Test
    void toolDeletesTheRetryAtTheHeadOfAnOrderedQueue() {
        WireClient.Reader reader = waitBehindRetryOf(Letter.of("failing"));
        long head = other.inventory("q", "").get(0).ref().lookupId();

        other.call(new MessageOperation.Seize("q", List.of(head), Purpose.DISCARD, ""));
        other.commit();
        rig.settle();

        assertThat(reader.buffer).extracting(Letter::textOf).containsExactly("next");
    }

    @Test
    void retryAtTheHeadOfAnOrderedQueueExpires() {
        WireClient.Reader reader = waitBehindRetryOf(Letter.of("failing").living(1000));

        rig.advance(2000);

        assertThat(reader.buffer).extracting(Letter::textOf).containsExactly("next");
    }

    @Test
    void consumerWithAnotherSelectorWorksOffALongMessageGroup() {
        int count = 2_100;
        client.create("q")
                .sendAll(
                        "q",
                        IntStream.range(0, count)
                                .mapToObj(n ->
                                        Letter.of(n).with("JMSXGroupID", "g").with("grouped", true)));
        client.send("q", Letter.of("next"));
        WireClient.Reader owner = other.reader("q", "grouped", false);
        owner.next();
        WireClient.Reader reader = client.reader("q");
        reader.ask(Need.WAITING, 0);
        rig.settle();
        assertThat(reader.buffer).isEmpty();

        assertThat(owner.drain()).hasSize(count - 1);

        assertThat(reader.buffer).extracting(Letter::textOf).containsExactly("next");
    }

    private WireClient.Reader waitBehindRetryOf(Letter failing) {
        client.create("q", new QueueSettings(0, 0, HOUR_MILLIS, HOUR_MILLIS, true))
                .send("q", failing, Letter.of("next"));
        WireClient.Reader reader = client.reader("q");
        reader.next();
        client.rollback();
        reader.ask(Need.WAITING, 0);
        rig.settle();
        assertThat(reader.buffer).isEmpty();
        return reader;
    }
}
