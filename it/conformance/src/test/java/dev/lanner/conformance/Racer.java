package dev.lanner.conformance;

import static dev.lanner.conformance.Fixture.ORDERS;
import static dev.lanner.conformance.Outcomes.OK;
import static dev.lanner.conformance.Outcomes.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Sends and receives in one session after another, each in a style of its own, until its connection is closed. */
final class Racer {
    /** All that a disturbance may make of a call. The last three need a lost link. */
    private static final List<String> OUTCOMES =
            List.of(OK, "CLOSED", "INTERRUPTED", "ROLLED_BACK", "UNAVAILABLE", UNKNOWN);

    private final XAConnection connection;
    private final Random random;
    private final Ledger ledger;
    private final boolean cuts;
    private final Semaphore steps = new Semaphore(0);
    private final List<Branch> unfinished = new ArrayList<>();
    private volatile Session session;
    private volatile MessageConsumer consumer;
    private volatile boolean ended;
    private MessageProducer producer;

    private enum Style {
        PLAIN,
        ASYNCHRONOUS,
        LISTENING,
        ACKNOWLEDGING,
        TRANSACTED,
        XA
    }

    /** The messages that stand or fall together. */
    private record Work(List<String> sent, List<String> received) {}

    private record Branch(Xid xid, boolean prepared) {}

    Racer(XAConnection connection, Random random, Ledger ledger, boolean cuts) {
        this.connection = connection;
        this.random = random;
        this.ledger = ledger;
        this.cuts = cuts;
    }

    static <T> T anyOf(T[] choices, Random random) {
        return choices[random.nextInt(choices.length)];
    }

    void run() throws Exception {
        try {
            while (Outcomes.ofStep(connection::getMetaData).equals(OK)) {
                attempt(() -> useSession(anyOf(Style.values(), random)));
                closeSession();
                Thread.interrupted();
            }
        } finally {
            ended = true;
            steps.release(Integer.MAX_VALUE / 2);
        }
    }

    void awaitSteps(int count) throws InterruptedException {
        steps.drainPermits();
        assertThat(ended || steps.tryAcquire(count, Fixture.PATIENCE_MILLIS, TimeUnit.MILLISECONDS))
                .as("progress")
                .isTrue();
    }

    void closeConsumer() throws JMSException {
        if (consumer != null) {
            consumer.close();
        }
    }

    void closeSession() throws JMSException {
        if (session != null) {
            session.close();
        }
    }

    /** As a coordinator's recovery would. */
    void finishBranches(XAResource recovery) {
        for (Branch branch : unfinished) {
            Fixture.Step step =
                    branch.prepared ? () -> recovery.commit(branch.xid, false) : () -> recovery.rollback(branch.xid);
            assertThat(Outcomes.ofStep(step)).isIn(OK, "BRANCH_NOT_FOUND");
        }
    }

    private void useSession(Style style) throws Exception {
        session = switch (style) {
            case XA -> connection.createXASession();
            case TRANSACTED -> connection.createSession(Session.SESSION_TRANSACTED);
            case ACKNOWLEDGING -> connection.createSession(Session.CLIENT_ACKNOWLEDGE);
            default -> connection.createSession();
        };
        producer = session.createProducer(ORDERS);
        consumer = session.createConsumer(ORDERS);
        if (style == Style.LISTENING) {
            consumer.setMessageListener(Fixture.listener(this::noteAutomatic));
        }
        for (int left = random.nextInt(40); left > 0; left--) {
            steps.release();
            switch (style) {
                case TRANSACTED -> transact();
                case XA -> branch(((XASession) session).getXAResource());
                default -> exchange(style);
            }
        }
    }

    private void exchange(Style style) throws Exception {
        TextMessage message = session.createTextMessage();
        String text = fill(message);
        if (style == Style.ASYNCHRONOUS) {
            sendAsynchronously(message, text);
        } else {
            int mode = !cuts && random.nextBoolean() ? DeliveryMode.NON_PERSISTENT : DeliveryMode.PERSISTENT;
            ledger.sent(text, attempt(() -> producer.send(message, mode, Message.DEFAULT_PRIORITY, 0)));
        }
        Message received = style == Style.LISTENING ? null : receive();
        if (received != null && style != Style.ACKNOWLEDGING) {
            noteAutomatic(received);
        } else if (received != null && random.nextInt(4) == 0) {
            session.recover();
        } else if (received != null) {
            ledger.received(textOf(received), attempt(received::acknowledge));
        }
    }

    private void sendAsynchronously(Message message, String text) {
        Thread sender = Thread.currentThread();
        String outcome = attempt(() -> producer.send(message, new Completions() {
            @Override
            public void onCompletion(Message sent) {
                ledger.sent(text, Thread.currentThread().equals(sender) ? Ledger.NO_WORD : OK);
            }

            @Override
            public void onException(Message sent, Exception failure) {
                ledger.sent(text, Outcomes.of(failure));
            }
        }));
        if (!outcome.equals(OK)) {
            ledger.sent(text, outcome);
        }
    }

    private void transact() throws Exception {
        Work work = work();
        if (random.nextInt(4) == 0) {
            session.rollback();
        } else {
            note(work, attempt(session::commit));
        }
    }

    private void branch(XAResource resource) throws Exception {
        Xid xid = Xa.xid(UUID.randomUUID().toString());
        unfinished.add(new Branch(xid, false));
        resource.start(xid, XAResource.TMNOFLAGS);
        Work work = work();
        resource.end(xid, XAResource.TMSUCCESS);
        boolean onePhase = random.nextBoolean();
        if (!onePhase) {
            resource.prepare(xid);
            unfinished.set(unfinished.size() - 1, new Branch(xid, true));
        }
        String outcome = attempt(() -> resource.commit(xid, onePhase));
        note(work, onePhase ? outcome : OK);
        if (outcome.equals(OK)) {
            unfinished.remove(unfinished.size() - 1);
        }
    }

    private Work work() throws Exception {
        var work = new Work(new ArrayList<>(), new ArrayList<>());
        for (int left = random.nextInt(3); left >= 0; left--) {
            TextMessage message = session.createTextMessage();
            String text = fill(message);
            ledger.sent(text, "not committed");
            producer.send(message);
            work.sent.add(text);
            Message received = receive();
            if (received != null) {
                work.received.add(textOf(received));
            }
        }
        return work;
    }

    private void note(Work work, String outcome) {
        work.sent.forEach(text -> ledger.sent(text, outcome));
        work.received.forEach(text -> ledger.received(text, outcome));
    }

    /** An acknowledgement that goes with a lost link may be replayed too late, so the message can come again, flagged. */
    private void noteAutomatic(Message message) throws JMSException {
        ledger.received(textOf(message), cuts ? UNKNOWN : OK);
        ledger.seen(textOf(message), message.getJMSRedelivered());
    }

    private Message receive() throws JMSException {
        return random.nextBoolean() ? consumer.receiveNoWait() : consumer.receive(1);
    }

    private String fill(TextMessage message) throws JMSException {
        String text = ledger.newText();
        message.setText(text + " ".repeat(random.nextInt(200) == 0 ? 600_000 : 0));
        return text;
    }

    private static String textOf(Message message) throws JMSException {
        return Fixture.text(message).strip();
    }

    private String attempt(Fixture.Step step) {
        String outcome = Outcomes.ofStep(step);
        assertThat(outcome).isIn(cuts ? OUTCOMES : OUTCOMES.subList(0, 3));
        return outcome;
    }
}
