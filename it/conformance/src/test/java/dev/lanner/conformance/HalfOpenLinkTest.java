package dev.lanner.conformance;

import static dev.lanner.conformance.FaultyProxy.Flow.LOSE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.Frame;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Waits out the protocol's silence limit, so it starts first . */
@Order(1)
class HalfOpenLinkTest extends BehindProxy {
    @Test
    void silentLinkIsReplacedAndAnIdleOneIsKept() throws Exception {
        Session idle = session(Session.SESSION_TRANSACTED);
        idle.createProducer(create("out")).send(idle.createTextMessage("kept"));
        send("a");
        MessageConsumer consumer = session(remote, Session.CLIENT_ACKNOWLEDGE).createConsumer(ORDERS);
        next(consumer);
        proxy.set(LOSE, LOSE);

        Message again = consumer.receive(Frame.SILENCE_MILLIS_MAX + PATIENCE_MILLIS);
        assertThat(again.getJMSRedelivered()).isTrue();
        idle.commit();
        assertThat(drain(queue("out"))).containsExactly("kept");
    }
}
