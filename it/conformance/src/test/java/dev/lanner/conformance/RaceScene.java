package dev.lanner.conformance;

import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueues;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.transaction.xa.XAResource;

/** One case of {@link RaceTableTest}: a queue manager, a connection behind an obstacle, and the objects of one call. */
final class RaceScene extends Fixture implements AutoCloseable {
    final Obstacle.Place place;

    /** How long a timed receive or peek waits. */
    final Duration wait;

    Obstacle obstacle;
    LannerConnectionFactory held;
    XAConnection connection;
    Session session;

    /** The consumer, the producer, the browser or the queue object that the call uses. */
    AutoCloseable part = () -> {};

    /** Null unless the call is the MessageQueue API's, which has a connection of its own. */
    MessageQueues queues;

    private final CompletableFuture<Boolean> listenerMayReturn = new CompletableFuture<>();
    private boolean stocked;

    RaceScene(Obstacle.Place place, Duration wait) {
        this.place = place;
        this.wait = wait;
    }

    void connect(Duration timeout) throws Exception {
        obstacle = place.in(this);
        held = factory(obstacle.url() + "?timeout=" + timeout.toMillis() + "ms");
        held.setUserName(Obstacle.LOGIN.user());
        held.setPassword(Obstacle.LOGIN.password());
        connection = closeLater(held.createXAConnection());
        connection.start();
        session = connection.createSession();
    }

    /** Puts "in" into the queue, once. */
    void stock() {
        if (!stocked) {
            stocked = true;
            send("in");
        }
    }

    void release() throws Exception {
        listenerMayReturn.complete(true);
        if (obstacle != null) {
            obstacle.release();
        }
    }

    <T extends AutoCloseable> T part(T used) {
        part = used;
        return used;
    }

    Session open(int mode) throws JMSException {
        session = connection.createSession(mode);
        return session;
    }

    MessageConsumer consumer(int mode) throws JMSException {
        return part(open(mode).createConsumer(ORDERS));
    }

    Message received(int mode) throws JMSException {
        stock();
        return next(consumer(mode));
    }

    Session replaced(int mode) throws JMSException {
        received(mode);
        session.createProducer(ORDERS).send(session.createTextMessage("out"));
        return session;
    }

    XAResource openXa() throws JMSException {
        XASession opened = connection.createXASession();
        session = opened;
        return opened.getXAResource();
    }

    /** @param steps how many of end and prepare to take */
    XAResource replacedInBranch(int steps) throws Exception {
        stock();
        XAResource resource = openXa();
        resource.start(BlockingCall.XID, TMNOFLAGS);
        next(part(session.createConsumer(ORDERS)));
        session.createProducer(ORDERS).send(session.createTextMessage("out"));
        if (steps > 0) {
            resource.end(BlockingCall.XID, TMSUCCESS);
        }
        if (steps > 1) {
            resource.prepare(BlockingCall.XID);
        }
        return resource;
    }

    /** A consumer whose listener has "in", and returns at the release. */
    MessageConsumer listening() throws Exception {
        stock();
        var entered = new CompletableFuture<Boolean>();
        MessageConsumer consumer = consumer(AUTO_ACKNOWLEDGE);
        consumer.setMessageListener(message -> {
            entered.complete(true);
            listenerMayReturn.join();
        });
        entered.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        return consumer;
    }

    MessageQueue messageQueue() {
        queues = closeLater(new MessageQueues(held));
        MessageQueue queue = part(queues.open("orders"));
        queue.tryReceive(Duration.ZERO); // Opens its session and its consumer.
        return queue;
    }

    void closeSession() throws Exception {
        (queues == null ? session : part).close();
    }

    void closeConnection() throws JMSException {
        if (queues == null) {
            connection.close();
        } else {
            queues.close();
        }
    }

    /** A round trip on another session of the call's connection. */
    void askElsewhere() throws JMSException {
        if (queues == null) {
            connection.createSession().createBrowser(ORDERS);
        } else {
            queues.exists("orders");
        }
    }

    @Override
    public void close() throws Exception {
        release();
        closeResources();
    }
}
