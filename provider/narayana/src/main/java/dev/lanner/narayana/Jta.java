package dev.lanner.narayana;

import com.arjuna.ats.arjuna.coordinator.TransactionReaper;
import com.arjuna.ats.arjuna.recovery.RecoveryManager;
import com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule;
import com.arjuna.ats.jta.common.jtaPropertyManager;
import com.arjuna.ats.jta.recovery.XAResourceRecoveryHelper;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.transaction.TransactionManager;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import javax.sql.XADataSource;
import javax.transaction.xa.XAResource;

/**
 * Narayana, set up so that queues and databases join its transactions and are recovered after a crash.
 *
 * <pre>{@code
 * try (Jta jta = Jta.start("shop", Path.of("shop-log"))) {
 *     ConnectionFactory queues = jta.manage("queues", new LannerConnectionFactory(url));
 *     DataSource orders = jta.manage("orders", xaDataSource);
 *     jta.transactions().begin();
 *     // Open a JMSContext and a JDBC connection, and work with both.
 *     jta.transactions().commit();
 * }
 * }</pre>
 *
 * <p>The log refers to resources by the names given here, so a name must mean the same resource at every start.
 */
public final class Jta implements AutoCloseable {
    private static boolean started;

    private final LogFolder log;
    private final TransactionManager transactions = com.arjuna.ats.jta.TransactionManager.transactionManager();
    private final RecoveryManager recovery = RecoveryManager.manager();
    private final Set<String> names = ConcurrentHashMap.newKeySet();
    private final List<DatabaseRecovery> databases = new CopyOnWriteArrayList<>();

    private Jta(LogFolder log) {
        this.log = log;
    }

    /**
     * Starts Narayana, which can be done once in a JVM.
     *
     * @param application what operators see as the coordinator: up to 19 letters, digits, dots and dashes
     * @param logFolder where decisions are kept. It is as precious as the database, and serves one process at a time
     */
    public static synchronized Jta start(String application, Path logFolder) throws IOException {
        if (started) {
            throw new IllegalStateException("Narayana can be started only once in a JVM. Share the first Jta.");
        }
        LogFolder log = LogFolder.open(application, logFolder);
        started = true;
        NarayanaSettings.apply(log.nodeName(), logFolder);
        return new Jta(log);
    }

    public TransactionManager transactions() {
        return transactions;
    }

    /**
     * A session or context joins the transaction in which it is created, and refuses to send or receive in any other.
     * Outside a transaction, it is an ordinary one.
     */
    public ConnectionFactory manage(String name, LannerConnectionFactory queues) {
        recoverWith(name, queues::recoveryResource);
        return new EnlistingConnectionFactory(name, queues, transactions);
    }

    /** A connection joins the transaction in which it is opened. Outside one, it commits each statement. */
    public DataSource manage(String name, XADataSource database) {
        var scans = new DatabaseRecovery(database);
        recoverWith(name, scans::resource);
        databases.add(scans);
        return new EnlistingDataSource(
                name,
                database,
                transactions,
                jtaPropertyManager.getJTAEnvironmentBean().getTransactionSynchronizationRegistry());
    }

    /** Runs a recovery scan now and waits for it. One also runs by itself every 10 seconds. */
    public void recover() {
        // The first may only wait for a scan that began before this call.
        recovery.scan();
        recovery.scan();
    }

    /** End the transactions first. Whatever is still in doubt is recovered after the next start. */
    @Override
    public void close() throws IOException {
        try (log) {
            recovery.terminate();
            TransactionReaper.terminate(false);
            databases.forEach(DatabaseRecovery::close);
        }
    }

    private void recoverWith(String name, Callable<XAResource> source) {
        if (name.isEmpty() || !names.add(name)) {
            throw new IllegalArgumentException(
                    "Each resource needs a name of its own, but '%s' is empty or taken.".formatted(name));
        }
        XARecoveryModule.getRegisteredXARecoveryModule().addXAResourceRecoveryHelper(new XAResourceRecoveryHelper() {
            @Override
            public boolean initialise(String properties) {
                return true;
            }

            @Override
            public XAResource[] getXAResources() throws Exception {
                return new XAResource[] {new NamedResource(name, source.call())};
            }
        });
    }
}
