package dev.lanner.msmq;

/**
 * How one call is transacted: in a {@link MessageQueueTransaction}, or as a {@link MessageQueueTransactionType} says.
 *
 * <p>A call that names neither joins the thread's JTA transaction, if there is one and the queue takes transactions.
 * Otherwise it has no transaction.
 */
public sealed interface TransactionMode permits MessageQueueTransaction, MessageQueueTransactionType, Unspecified {}
