package dev.lanner.benchmark.load;

import jakarta.jms.JMSException;
import jakarta.jms.Session;

/** Commits a transacted session after each batch, and at the end. */
final class Commits {
    private final Session session;
    private final boolean transacted;
    private int uncommitted;

    Commits(Session session) throws JMSException {
        this.session = session;
        this.transacted = session.getTransacted();
    }

    void after(int number) throws JMSException {
        if (transacted && (++uncommitted == Style.BATCH || number == Messaging.END)) {
            session.commit();
            uncommitted = 0;
        }
    }
}
