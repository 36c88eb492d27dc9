package dev.lanner.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.transaction.xa.XAResource.TMENDRSCAN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.BranchId;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.XAConnection;
import jakarta.jms.XAConnectionFactory;
import jakarta.jms.XASession;
import java.util.Arrays;
import java.util.List;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** An XA session with its resource, and shorthand for the usual steps. */
record Xa(XAConnection connection, XASession session, XAResource resource) implements AutoCloseable {
    static final Queue REPLIES = Fixture.queue("replies");

    /** A coordinator's Xid. It has no equals, so the queue manager must compare by value. */
    static final class Id implements Xid {
        final int format;
        final byte[] global;
        final byte[] branch;

        Id(int format, byte[] global, byte[] branch) {
            this.format = format;
            this.global = global;
            this.branch = branch;
        }

        @Override
        public int getFormatId() {
            return format;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return global;
        }

        @Override
        public byte[] getBranchQualifier() {
            return branch;
        }
    }

    static Xid xid(String global) {
        return new Id(7, global.getBytes(UTF_8), new byte[] {1});
    }

    static Xa on(XAConnectionFactory factory) throws JMSException {
        XAConnection connection = factory.createXAConnection();
        connection.start();
        return on(connection);
    }

    static Xa on(XAConnection connection) throws JMSException {
        XASession session = connection.createXASession();
        return new Xa(connection, session, session.getXAResource());
    }

    /** OK, or the error's name without its prefix. The rollback codes are RB, except for RBTIMEOUT. */
    static String code(Fixture.Step call) throws Exception {
        try {
            call.run();
            return "OK";
        } catch (XAException failure) {
            assertThat(failure.getMessage()).as("the error's text").isNotBlank();
            int code = failure.errorCode;
            return switch (code) {
                case XAException.XAER_DUPID -> "DUPID";
                case XAException.XAER_INVAL -> "INVAL";
                case XAException.XAER_NOTA -> "NOTA";
                case XAException.XAER_PROTO -> "PROTO";
                case XAException.XAER_RMFAIL -> "RMFAIL";
                case XAException.XA_HEURCOM -> "HEURCOM";
                case XAException.XA_HEURRB -> "HEURRB";
                case XAException.XA_RBTIMEOUT -> "RBTIMEOUT";
                default -> code >= XAException.XA_RBBASE && code <= XAException.XA_RBEND ? "RB" : "code " + code;
            };
        }
    }

    static List<BranchId> inDoubt(XAResource resource) throws XAException {
        return Arrays.stream(resource.recover(TMSTARTRSCAN | TMENDRSCAN))
                .map(BranchId::of)
                .toList();
    }

    void send(Queue queue, String text) throws JMSException {
        session.createProducer(queue).send(session.createTextMessage(text));
    }

    /** Takes the next of {@code orders}, and closes the consumer. */
    Message receive() throws JMSException {
        try (MessageConsumer consumer = session.createConsumer(Fixture.ORDERS)) {
            return Fixture.next(consumer);
        }
    }

    /** Starts a branch that takes the next order and sends "re " and its text to {@code replies}. */
    void answer(Xid xid) throws JMSException, XAException {
        resource.start(xid, TMNOFLAGS);
        send(REPLIES, "re " + Fixture.text(receive()));
    }

    void answerAndEnd(Xid xid) throws JMSException, XAException {
        answer(xid);
        resource.end(xid, TMSUCCESS);
    }

    void answerAndPrepare(Xid xid) throws JMSException, XAException {
        answerAndEnd(xid);
        assertThat(resource.prepare(xid)).isEqualTo(XAResource.XA_OK);
    }

    @Override
    public void close() throws JMSException {
        connection.close();
    }
}
