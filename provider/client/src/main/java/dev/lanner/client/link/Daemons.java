package dev.lanner.client.link;

/** The client's threads. None of them keeps a JVM alive. */
public final class Daemons {
    private Daemons() {}

    public static Thread create(String role, Runnable work) {
        Thread thread = new Thread(work, "lanner-" + role);
        thread.setDaemon(true);
        return thread;
    }

    /** Interrupting a virtual thread closes the socket that it is blocked on, so such a thread leaves I/O to ours. */
    static boolean isCurrentThreadVirtual() {
        return Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread");
    }
}
