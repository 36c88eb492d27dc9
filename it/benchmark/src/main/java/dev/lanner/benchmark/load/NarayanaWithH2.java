package dev.lanner.benchmark.load;

import com.arjuna.ats.arjuna.common.CoreEnvironmentBeanException;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.internal.arjuna.utils.UuidProcessId;
import jakarta.transaction.TransactionManager;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.XAConnection;
import javax.transaction.xa.XAResource;
import org.h2.jdbcx.JdbcDataSource;

/** Narayana, with its log on disk, adds a row to an embedded H2 database in each transaction. */
public final class NarayanaWithH2 implements Coordinator, AutoCloseable {
    private final JdbcDataSource database = new JdbcDataSource();
    private final Connection control;
    private final TransactionManager transactions;

    public NarayanaWithH2(Path folder) throws SQLException, CoreEnvironmentBeanException {
        arjPropertyManager.getCoreEnvironmentBean().setNodeIdentifier("benchmark");
        arjPropertyManager.getCoreEnvironmentBean().setProcessImplementationClassName(UuidProcessId.class.getName());
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        arjPropertyManager.getObjectStoreEnvironmentBean().setObjectStoreDir(folder.toString());
        transactions = com.arjuna.ats.jta.TransactionManager.transactionManager();
        database.setURL("jdbc:h2:" + folder.resolve("rows"));
        control = database.getConnection();
        try (Statement statement = control.createStatement()) {
            statement.execute("CREATE TABLE moved (message INT PRIMARY KEY)");
        }
    }

    @Override
    public Driver driver(XAResource resource) throws SQLException {
        XAConnection connection = database.getXAConnection();
        PreparedStatement insert = connection.getConnection().prepareStatement("INSERT INTO moved VALUES (?)");
        return work -> {
            transactions.begin();
            enlist(resource);
            int number = work.run();
            if (number == Messaging.END) {
                transactions.rollback();
                return false;
            }
            enlist(connection.getXAResource());
            insert.setInt(1, number);
            insert.executeUpdate();
            transactions.commit();
            return true;
        };
    }

    @Override
    public void check(int commits) throws SQLException {
        try (Statement statement = control.createStatement();
                ResultSet rows = statement.executeQuery("SELECT COUNT(*) FROM moved")) {
            rows.next();
            if (rows.getInt(1) != commits) {
                throw new IllegalStateException(commits + " transactions left " + rows.getInt(1) + " rows.");
            }
        }
    }

    /** Closes the drivers' connections too. */
    @Override
    public void close() throws SQLException {
        try (control;
                Statement statement = control.createStatement()) {
            statement.execute("SHUTDOWN IMMEDIATELY");
        }
    }

    private void enlist(XAResource resource) throws Exception {
        if (!transactions.getTransaction().enlistResource(resource)) {
            throw new IllegalStateException("Narayana could not enlist " + resource + ".");
        }
    }
}
