package dev.lanner.servers.app.crash;

import dev.lanner.servers.Step;
import dev.lanner.servers.Step.Tripwire;
import jakarta.transaction.Synchronization;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import javax.naming.InitialContext;

/** Holds one transaction at a step of its commit, until it is released or the server is killed. */
@SuppressWarnings("BanJNDI") // Only the tests choose the names.
final class Stop implements Synchronization {
    /** By the text of the transaction's row and message. A restart forgets them, so a redelivery goes through. */
    static final Map<String, Stop> ALL = new ConcurrentHashMap<>();

    static final boolean IN_WILDFLY = System.getProperty("jboss.home.dir") != null;

    private static final String PAYARA_HOOKS = "com.sun.jts.utils.RecoveryHooks.FailureInducer";

    private final Step step;
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private volatile Thread thread;
    private volatile boolean waiting;
    private volatile boolean ended;
    private Transaction transaction;

    Stop(Step step) {
        this.step = step;
    }

    /** Attaches it to the caller's transaction, unless an earlier attempt has had it. */
    synchronized boolean claim() throws Exception {
        if (thread != null) {
            return false;
        }
        thread = Thread.currentThread();
        TransactionManager manager =
                InitialContext.doLookup(IN_WILDFLY ? "java:/TransactionManager" : "java:appserver/TransactionManager");
        transaction = manager.getTransaction();
        transaction.registerSynchronization(this);
        return true;
    }

    /** Call it with 0, 1 and 2 as the resources join. A bean's message has joined before the call with 0. */
    void afterResources(int count) throws Exception {
        if (count != step.resourcesDone || step == Step.BEFORE_PREPARES) {
            return;
        }
        if (IN_WILDFLY) {
            transaction.enlistResource(WildFlyTripwire.at(step, this::hold));
        } else if (step == Step.BEFORE_COMMITS) {
            // No resource can get ahead of a bean's message, so Payara's own test hook has to serve.
            Class<?> hooks = payaraClass(PAYARA_HOOKS);
            transaction.enlistResource(new Tripwire(false, () -> {})); // The hook needs a global transaction.
            hooks.getMethod("activateFailureInducer").invoke(null);
            hooks.getMethod("setWaitPoint", Integer.class, int.class)
                    .invoke(null, hooks.getField("PREPARED").get(null), 3600);
        } else {
            transaction.enlistResource(new Tripwire(step.decided, this::hold));
        }
    }

    @Override
    public void beforeCompletion() {
        if (step == Step.BEFORE_PREPARES) {
            hold();
        }
    }

    @Override
    public void afterCompletion(int status) {
        ended = true;
    }

    String state() {
        if (ended) {
            return "ended";
        }
        if (waiting || sleepsIn(PAYARA_HOOKS)) {
            return "stopped";
        }
        return sleepsIn("com.sun.jts.CosTransactions.RegisteredResources") ? "retrying" : "running";
    }

    void release() {
        released.complete(null);
        if (sleepsIn(PAYARA_HOOKS)) {
            thread.interrupt();
        }
    }

    /** Applications are not shown all the packages of Payara's transaction manager. */
    static Class<?> payaraClass(String name) throws ClassNotFoundException {
        return Class.forName("com.sun.jts.jta.TransactionManagerImpl")
                .getClassLoader()
                .loadClass(name);
    }

    private void hold() {
        waiting = true;
        released.join();
        waiting = false;
    }

    private boolean sleepsIn(String type) {
        StackTraceElement[] stack = thread == null ? new StackTraceElement[0] : thread.getStackTrace();
        return Arrays.stream(stack)
                .filter(frame -> !frame.getClassName().equals(Thread.class.getName()))
                .limit(1)
                .anyMatch(frame -> frame.getClassName().equals(type)
                        && stack[0].getMethodName().startsWith("sleep"));
    }
}
