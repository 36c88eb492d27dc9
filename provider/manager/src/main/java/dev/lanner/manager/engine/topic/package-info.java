/**
 * Fan-out: one mechanism for JMS topics, MSMQ's distribution lists and names that list several queues.
 *
 * <p>Owns: which queues are members of which topic, and the life of a subscription. A topic is a queue that stays empty,
 * and a subscription is a queue that only its topic fills, so both have settings, rights and counts as any queue does.
 *
 * <p>Threads: only the thread that drives the engine.
 */
@NullMarked
package dev.lanner.manager.engine.topic;

import org.jspecify.annotations.NullMarked;
