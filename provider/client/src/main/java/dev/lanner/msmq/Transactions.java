package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import dev.lanner.core.name.QueueName;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the session and the transaction that a call's {@link TransactionMode} asks for. */
final class Transactions {
    private Transactions() {}

    static <T extends @Nullable Object> T in(
            Link link, QueueName name, TransactionMode transaction, Function<Lane, T> work) {
        if (required(transaction, "transaction") instanceof MessageQueueTransaction own) {
            return own.run(link, name, work);
        }
        if (transaction == MessageQueueTransactionType.SINGLE) {
            return link.call(link.take(name), lane -> alone(lane, work));
        }
        Lane enlisted = transaction == MessageQueueTransactionType.NONE ? null : link.takeEnlisted();
        if (enlisted != null) {
            try {
                return link.call(enlisted, work);
            } catch (MessageQueueException refusal) {
                boolean wrongKind = refusal.getMessageQueueErrorCode() == MessageQueueErrorCode.TRANSACTION_USAGE;
                if (!wrongKind || transaction != Unspecified.MODE) {
                    throw refusal;
                }
            }
        }
        return link.call(link.take(name), work);
    }

    /** Spares a plain receive the connection's lock. A lane that is in a JTA transaction is never reusable. */
    static boolean mayBeTransacted(TransactionMode transaction, Lane lane) {
        return transaction instanceof MessageQueueTransaction
                || transaction == MessageQueueTransactionType.SINGLE
                || !lane.reusable;
    }

    /** Does the work in a transaction of its own. */
    static <T extends @Nullable Object> T alone(Lane lane, Function<Lane, T> work) {
        lane.session.begin();
        try {
            T result = work.apply(lane);
            lane.session.commit();
            return result;
        } finally {
            lane.session.reset();
        }
    }
}
