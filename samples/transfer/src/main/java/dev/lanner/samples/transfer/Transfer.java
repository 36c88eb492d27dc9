package dev.lanner.samples.transfer;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.narayana.Jta;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.transaction.TransactionManager;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;

/** Takes money from an account and queues the payment: both, or neither. Its files are in ./transfer-data. */
public final class Transfer {
    private static final List<String> STEPS = List.of("commit", "rollback", "halt", "recover");

    private Transfer() {}

    public static void main(String[] args) throws Exception {
        if (args.length == 0 || !STEPS.contains(args[0])) {
            System.err.println("Give one of " + STEPS + ", and optionally the queue manager's URL.");
            System.exit(2);
        }
        String step = args[0];
        String url = args.length > 1 ? args[1] : "lanner:embedded:transfer-data/queues?createQueues=true";
        var h2 = new JdbcDataSource();
        // Without these two, a kill can lose H2's last commits.
        h2.setURL("jdbc:h2:./transfer-data/bank;WRITE_DELAY=0;REUSE_SPACE=FALSE");

        try (var lanner = new LannerConnectionFactory(url);
                Jta jta = Jta.start("transfer", Path.of("transfer-data/log"))) {
            ConnectionFactory queues = jta.manage("queues", lanner);
            DataSource bank = jta.manage("bank", h2);
            jta.recover(); // It would happen within seconds anyway, but this program does not run for long.
            openAccount(bank);
            if (!step.equals("recover")) {
                transfer(jta.transactions(), bank, queues, step);
            }
            System.out.printf("Balance: %d. Payments queued: %d.%n", balance(bank), payments(queues));
        }
    }

    private static void transfer(
            TransactionManager transactions, DataSource bank, ConnectionFactory queues, String step) throws Exception {
        transactions.begin();
        if (step.equals("halt")) {
            transactions.getTransaction().enlistResource(new Halt());
        }
        try (Connection database = bank.getConnection();
                Statement statement = database.createStatement();
                JMSContext context = queues.createContext()) {
            statement.executeUpdate("UPDATE account SET balance = balance - 10");
            context.createProducer().send(context.createQueue("payments"), "Pay 10 to the tea shop");
        } catch (SQLException | RuntimeException e) {
            transactions.rollback();
            throw e;
        }
        if (step.equals("rollback")) {
            transactions.rollback();
        } else {
            transactions.commit();
        }
    }

    private static void openAccount(DataSource bank) throws SQLException {
        try (Connection database = bank.getConnection();
                Statement statement = database.createStatement()) {
            statement.execute("CREATE TABLE IF NOT EXISTS account (balance INT) AS SELECT 100");
        }
    }

    private static int balance(DataSource bank) throws SQLException {
        try (Connection database = bank.getConnection();
                Statement statement = database.createStatement();
                ResultSet account = statement.executeQuery("SELECT balance FROM account")) {
            account.next();
            return account.getInt(1);
        }
    }

    private static int payments(ConnectionFactory queues) throws JMSException {
        try (JMSContext context = queues.createContext()) {
            Enumeration<?> payments =
                    context.createBrowser(context.createQueue("payments")).getEnumeration();
            return Collections.list(payments).size();
        }
    }
}
