package dev.lanner.server.trigger;

/** What a rule does. Several workers may run it at once. */
interface Action extends AutoCloseable {
    /** Returns or throws within the rule's timeout. An interrupt ends what it has started. */
    void run(Firing firing) throws ActionFailure, InterruptedException;

    /** Such as "run /usr/bin/notify", with nothing that may be secret. */
    String phrase();

    @Override
    default void close() {}
}
