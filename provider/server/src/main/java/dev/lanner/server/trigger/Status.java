package dev.lanner.server.trigger;

import dev.lanner.core.name.Quoted;
import dev.lanner.operations.Notation;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** How one trigger fares, for operators and the log. Any thread may use it. */
final class Status {
    static final System.Logger LOG = System.getLogger("dev.lanner.trigger");

    private static final long LOG_GAP_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long RETRY_MILLIS = 1000;

    private final Lock pause = new ReentrantLock();
    private final TriggerDefinition trigger;
    private final String subject;
    private State state;
    private int blockedWorkers;
    private long fired;
    private long failed;
    private String lastFailure = "";
    private String whyInert = "";
    private long loggedAt = System.nanoTime() - LOG_GAP_NANOS;
    private long unlogged;

    private enum State {
        DISABLED,
        STARTING,
        RUNNING,
        /** It cannot read its queue, and keeps trying. */
        INERT,
        /** Each worker waits for a handler that has ignored its timeout. */
        BLOCKED,
        STOPPED
    }

    Status(TriggerDefinition trigger) {
        this.trigger = trigger;
        subject = "The trigger " + Quoted.of(trigger.name);
        state = trigger.enabled ? State.STARTING : State.DISABLED;
    }

    synchronized void running() {
        if (state == State.INERT) {
            LOG.log(Level.INFO, subject + " is watching its queue again.");
        }
        state = State.RUNNING;
    }

    synchronized void inert(String reason) {
        if (state != State.INERT) {
            LOG.log(Level.WARNING, subject + " is inert until it can read its queue. " + reason);
        }
        state = State.INERT;
        whyInert = reason;
    }

    /** Workers wait in turn, so that an inert trigger tries once a second however many it has. */
    void awaitNextTry() throws InterruptedException {
        pause.lockInterruptibly();
        try {
            if (isInert()) {
                Thread.sleep(RETRY_MILLIS);
            }
        } finally {
            pause.unlock();
        }
    }

    private synchronized boolean isInert() {
        return state == State.INERT;
    }

    synchronized void stopped() {
        state = State.STOPPED;
    }

    synchronized void blocked(boolean blocked) {
        blockedWorkers += blocked ? 1 : -1;
    }

    synchronized void fired() {
        fired++;
    }

    /** A backlog of failing messages must not fill the disk with its log. */
    synchronized void failed(String sentences) {
        failed++;
        lastFailure = sentences;
        if (System.nanoTime() - loggedAt < LOG_GAP_NANOS) {
            unlogged++;
            return;
        }
        String others = unlogged == 0 ? "" : " Failures since the last that was logged: " + unlogged + ".";
        LOG.log(Level.WARNING, subject + ": " + sentences + others);
        loggedAt = System.nanoTime();
        unlogged = 0;
    }

    synchronized Map<String, Object> fields() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("name", trigger.name);
        fields.put("queue", trigger.queue.toString());
        fields.put("processing", Notation.word(trigger.processing));
        fields.put("enabled", trigger.enabled);
        fields.put("serialized", trigger.serialized);
        fields.put("rules", trigger.rules.all().stream().map(Rule::sentence).toList());
        fields.put("state", Notation.word(blockedWorkers == trigger.workers ? State.BLOCKED : state));
        fields.put("fired", fired);
        fields.put("failed", failed);
        String lastError = state == State.INERT ? whyInert : lastFailure;
        if (!lastError.isEmpty()) {
            fields.put("lastError", lastError);
        }
        return fields;
    }
}
