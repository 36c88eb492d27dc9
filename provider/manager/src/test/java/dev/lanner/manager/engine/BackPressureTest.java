package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.message.MessageId;
import dev.lanner.core.wire.ConsumerOperation.Need;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.delivery.Backlog;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Clients that do not take their messages cost bounded memory, and hold up nobody else. */
class BackPressureTest {
    private static final int BUDGET = 4 * 1024 * 1024;
    private static final int LARGE = 200_000;

    private final Rig rig = new Rig(1, BUDGET);
    private final WireClient sender = rig.client().create("q").create("small");

    @Test
    void stuckLinksShareOneBoundAndGetTheRestWhenTheyClear() {
        sender.sendAll("q", IntStream.range(0, 60).mapToObj(n -> Letter.of(n).sized(LARGE)));
        List<StuckLink> links =
                IntStream.range(0, 30).mapToObj(n -> new StuckLink()).toList();
        List<WireClient.Reader> readers =
                links.stream().map(link -> link.client.reader("q")).toList();
        for (int n = 0; n < links.size(); n++) {
            readers.get(n).next();
            links.get(n).clear();
        }
        readers.forEach(reader -> reader.ask(Need.WAITING, 0));
        rig.settle();
        assertThat(links.stream().mapToLong(link -> link.unsent).sum()).isBetween(BUDGET / 2L, (long) BUDGET);
        assertThat(links.get(0).client.connection.backlog().isCrowded()).isTrue();

        sender.send("small", Letter.of("passes"));
        assertThat(new StuckLink().client.reader("small").nextText()).isEqualTo("passes");

        links.forEach(StuckLink::clear);
        assertThat(readers).allSatisfy(reader -> assertThat(reader.buffer).hasSize(1));
    }

    @Test
    void linkThatWaitsBehindOthersIsServedWhenTheyClear() {
        sender.sendAll("q", IntStream.range(0, 60).mapToObj(n -> Letter.of(n).sized(LARGE)));
        var waiting = new StuckLink();
        var reader = waiting.client.reader("q");
        reader.next();
        waiting.clear();
        List<StuckLink> others = new ArrayList<>();
        while (!waiting.client.connection.backlog().isCrowded()) {
            var link = new StuckLink();
            link.client.reader("q").next();
            others.add(link);
        }
        reader.ask(Need.WAITING, 0);
        rig.settle();
        assertThat(reader.buffer).isEmpty();

        others.get(0).clear();

        assertThat(reader.buffer).hasSize(1);
    }

    @Test
    void partsAndPagesWaitForRoomOnTheirLink() {
        sender.send("q", Letter.of("long").sized(Rig.MESSAGE_BYTES_MAX));
        var link = new StuckLink();
        var reader = link.client.reader("q");
        QueuedMessage message = reader.next();
        reader.reportHanded();
        sender.send("q", Letter.of("page").sized(LARGE));
        for (int i = 0; i < 20; i++) {
            link.client.post(new MessageOperation.FetchPart(message.ref(), 1), true);
            link.client.post(new MessageOperation.Browse("q", "", 0, MessageOperation.Way.PAGE, 0, true), true);
        }
        rig.settle();
        assertThat(link.unsent).isLessThan(BUDGET);

        while (link.unsent > 0) {
            link.clear();
        }
        assertThat(link.client.answers.values()).hasSize(40).allMatch(Response.Answer.class::isInstance);
    }

    @Test
    void consumersThatNeverAskOrNeverAcknowledgeKeepBoundedBytes() {
        var client = rig.client();
        List<WeakReference<byte[]>> sent = new ArrayList<>();
        List<WeakReference<byte[]>> delivered = new ArrayList<>();
        List<WireClient.Reader> readers = new ArrayList<>();
        for (int n = 0; n < 50; n++) {
            readers.add(client.create("q" + n).reader("q" + n, "", true));
            byte[] head = Letter.of(n).express().sized(LARGE).encode("q" + n, new MessageId(client.id, n + 1));
            sent.add(new WeakReference<>(head));
            client.call(new SessionOperation.Send("q" + n, Use.SEND, 0, 1, head, ""));
        }
        assertThat(bytesKept(sent)).isLessThan(BUDGET * 3L / 2);

        for (int n = 0; n < readers.size(); n++) {
            QueuedMessage message = readers.get(n).next();
            assertThat(Letter.textOf(message)).isEqualTo(String.valueOf(n));
            delivered.add(new WeakReference<>(message.head()));
        }
        assertThat(bytesKept(delivered)).isLessThan(BUDGET * 3L / 2);

        client.die();
        rig.advance(3_000);
        assertThat(rig.client().reader("q49").nextText()).isEqualTo("49");
    }

    private static long bytesKept(List<WeakReference<byte[]>> heads) {
        System.gc();
        return heads.stream().filter(head -> head.get() != null).count() * LARGE;
    }

    /** Shows its client each response, but counts it as unsent until it is cleared. */
    private final class StuckLink implements Backlog.Transport {
        final WireClient client = new WireClient(rig, UUID.randomUUID());
        long unsent;

        StuckLink() {
            client.connection = rig.engine.connect(this, WireClient.LOOPBACK);
            client.connection.receive(new Request.Hello(Frame.VERSION, client.key, 0, false, Login.NONE));
        }

        void clear() {
            boolean needsTurn = client.connection.backlog().remove(unsent);
            unsent = 0;
            if (needsTurn) {
                rig.settle();
            }
        }

        @Override
        public void receive(List<Response> responses) {
            unsent += responses.stream().mapToLong(Backlog::weightOf).sum();
            client.receive(responses);
        }

        @Override
        public void closed(String cause) {
            client.closed(cause);
        }
    }
}
