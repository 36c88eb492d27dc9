package dev.lanner.narayana;

import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.logging.Logger;
import javax.sql.DataSource;
import javax.sql.XADataSource;

/** Opens one physical connection for each transaction, which all that transaction's handles share. */
final class EnlistingDataSource implements DataSource {
    private final String name;
    private final XADataSource database;
    private final TransactionManager transactions;
    private final TransactionSynchronizationRegistry registry;

    EnlistingDataSource(
            String name,
            XADataSource database,
            TransactionManager transactions,
            TransactionSynchronizationRegistry registry) {
        this.name = name;
        this.database = database;
        this.transactions = transactions;
        this.registry = registry;
    }

    @Override
    public Connection getConnection() throws SQLException {
        try {
            Transaction transaction = transactions.getTransaction();
            if (transaction == null) {
                return DatabaseLink.open(name, database).soleHandle(transactions);
            }
            DatabaseLink link = (DatabaseLink) registry.getResource(this);
            return (link == null ? enlistIn(transaction) : link).sharedHandle();
        } catch (RollbackException | SystemException | IllegalStateException e) {
            throw new SQLException("Database '%s' could not join the transaction. Roll it back.".formatted(name), e);
        }
    }

    private DatabaseLink enlistIn(Transaction transaction) throws SQLException, RollbackException, SystemException {
        DatabaseLink link = DatabaseLink.open(name, database);
        try {
            registry.registerInterposedSynchronization(link);
            if (!transaction.enlistResource(link)) {
                throw new SystemException("Narayana refused the resource, and has logged why.");
            }
        } catch (RollbackException | SystemException | RuntimeException e) {
            link.close();
            throw e;
        }
        registry.putResource(this, link);
        return link;
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException("Set the login on the XADataSource, because recovery needs it too.");
    }

    @Override
    public PrintWriter getLogWriter() throws SQLException {
        return database.getLogWriter();
    }

    @Override
    public void setLogWriter(PrintWriter writer) throws SQLException {
        database.setLogWriter(writer);
    }

    @Override
    public int getLoginTimeout() throws SQLException {
        return database.getLoginTimeout();
    }

    @Override
    public void setLoginTimeout(int seconds) throws SQLException {
        database.setLoginTimeout(seconds);
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        return database.getParentLogger();
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(type)) {
            throw new SQLException("This data source is not a " + type.getName() + ".");
        }
        return type.cast(this);
    }
}
