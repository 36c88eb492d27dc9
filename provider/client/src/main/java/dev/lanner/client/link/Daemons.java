package dev.lanner.client.link;

/** The client's threads. Only those that run the application's code keep a JVM alive. */
public final class Daemons {
    private Daemons() {}

    public static Thread create(String role, Runnable work) {
        Thread thread = new Thread(work, "lanner-" + role);
        thread.setDaemon(true);
        return thread;
    }

    /** Not a daemon, even if its creator is one. */
    public static Thread createUserThread(String role, Runnable work) {
        Thread thread = create(role, work);
        thread.setDaemon(false);
        return thread;
    }

    /** Interrupting a virtual thread closes the socket that it is blocked on, so such a thread leaves I/O to ours. */
    static boolean isCurrentThreadVirtual() {
        return Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread");
    }
}
