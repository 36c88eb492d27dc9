package dev.lanner.faults.processes;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.narayana.Jta;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Session;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.TransactionManager;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;

/** The XA flow, with Narayana and H2. Each send and each receive adds a row, and an audit hands the rows to the test. */
final class Books {
    private static final int NOTHING = -1;

    private final Object databaseLock = new Object();
    private final Senders senders;
    private final Jta jta;
    private final ConnectionFactory queues;
    private final DataSource database;
    private Connection receiving;

    Books(Path folder, LannerConnectionFactory shop, Senders senders) throws Exception {
        this.senders = senders;
        var h2 = new JdbcDataSource();
        // In reused space H2 can miss its last commits after a kill.
        h2.setURL("jdbc:h2:" + folder.resolve("rows") + ";WRITE_DELAY=0;REUSE_SPACE=FALSE;DB_CLOSE_DELAY=-1");
        jta = Jta.start("shop", folder.resolve("log"));
        queues = jta.manage("queues", shop);
        database = jta.manage("rows", OneAtATime.around(h2, databaseLock));
        try (var connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE IF NOT EXISTS book (id BIGINT PRIMARY KEY, n INT, sending BOOLEAN)");
        }
    }

    void start(Workers sending, Workers others) {
        sending.start("send xa", 1, this::send);
        others.start("receive xa", 1, () -> transact(this::receive, Event.TAKEN, Event.RETURNED));
        others.start("audit", 1, () -> {
            synchronized (databaseLock) { // So that no other session saves its deletes half done.
                audit();
            }
            TimeUnit.SECONDS.sleep(1);
        });
        others.start("recover", 1, jta::recover); // At once, so that kills meet recovery too.
    }

    private void send() throws Exception {
        int number = senders.offer(Flow.XA, 1);
        transact(
                () -> {
                    insert(number, true);
                    try (JMSContext context = queues.createContext()) {
                        context.createProducer()
                                .send(context.createQueue(Flow.XA.queue()), Cargo.pack(context, number));
                    }
                    return number;
                },
                Event.SENT,
                Event.REFUSED);
    }

    private int receive() throws Exception {
        if (receiving == null) {
            receiving = queues.createConnection();
            receiving.start();
        }
        try (Session session = receiving.createSession()) {
            Message message =
                    session.createConsumer(session.createQueue(Flow.XA.queue())).receive(1_000);
            if (message == null) {
                return NOTHING;
            }
            int number = Receivers.see(Flow.XA, message, 0);
            insert(number, false);
            return number;
        }
    }

    private void transact(Callable<Integer> work, Event committed, Event rolledBack) throws Exception {
        TransactionManager transactions = jta.transactions();
        transactions.begin();
        int number = NOTHING;
        try {
            number = work.call();
            if (number != NOTHING) {
                transactions.commit();
                committed.tell(number);
            }
        } catch (RollbackException e) {
            rolledBack.tell(number);
            Event.TROUBLE.tell("XA_ROLLED_BACK", e);
        } catch (HeuristicMixedException e) {
            Event.TROUBLE.tell("XA_HEURISTIC", number, e);
        } catch (SQLException e) {
            Event.TROUBLE.tell("SQL", e); // The transaction has timed out.
        } finally {
            if (transactions.getTransaction() != null) {
                transactions.rollback();
            }
        }
    }

    private void insert(int number, boolean sending) throws SQLException {
        try (var connection = database.getConnection();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO book VALUES (?, ?, ?)")) {
            insert.setLong(1, ThreadLocalRandom.current().nextLong());
            insert.setInt(2, number);
            insert.setBoolean(3, sending);
            insert.executeUpdate();
        }
    }

    /** Rows that have been told are deleted, to keep the database small. One that is told twice has the same id. */
    private void audit() throws SQLException {
        try (var connection = database.getConnection();
                Statement statement = connection.createStatement();
                PreparedStatement delete = connection.prepareStatement("DELETE FROM book WHERE id = ?")) {
            int inDoubt;
            try (ResultSet count = statement.executeQuery("SELECT COUNT(*) FROM INFORMATION_SCHEMA.IN_DOUBT")) {
                count.next();
                inDoubt = count.getInt(1);
            }
            connection.setAutoCommit(false);
            try (ResultSet rows = statement.executeQuery("SELECT n, sending, id FROM book")) {
                while (rows.next()) {
                    Event.ROW.tell(rows.getInt(1), rows.getBoolean(2), rows.getLong(3));
                    delete.setLong(1, rows.getLong(3));
                    delete.executeUpdate();
                }
            }
            connection.commit();
            Event.AUDITED.tell(inDoubt);
        }
    }
}
