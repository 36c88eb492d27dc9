package dev.lanner.faults;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.narayana.Jta;
import dev.lanner.servers.Step;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.transaction.RollbackException;
import jakarta.transaction.TransactionManager;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Scanner;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;

/** A standalone JTA application. It answers each line of input with one line, and reports a stop with another. */
final class Shop {
    static final String ORDER = "order 7";

    enum Application {
        /** Takes a message, then adds a row. */
        RECEIVES,
        /** Adds a row, then sends a message. */
        SENDS
    }

    /** Narayana keeps it in the log, and so needs no scan to finish it. */
    private static final class LoggedTripwire extends Step.Tripwire implements Serializable {
        private static final long serialVersionUID = 1;

        LoggedTripwire(boolean atCommit, Runnable action) {
            super(atCommit, action);
        }
    }

    private final Scanner input = new Scanner(System.in, StandardCharsets.UTF_8);
    private final Jta jta;
    private final ConnectionFactory queues;
    private final DataSource database;

    private Shop(Path folder, String url) throws Exception {
        var h2 = new JdbcDataSource();
        h2.setURL("jdbc:h2:" + folder.resolve("rows") + ";WRITE_DELAY=0;REUSE_SPACE=FALSE");
        jta = Jta.start("shop", folder.resolve("log"));
        queues = jta.manage("queues", new LannerConnectionFactory(url));
        database = jta.manage("rows", h2);
    }

    public static void main(String[] arguments) throws Exception {
        var shop = new Shop(Path.of(arguments[0]), arguments[1]);
        while (shop.input.hasNextLine()) {
            String[] words = shop.input.nextLine().split(" ", -1);
            System.out.println(
                    words[0].equals("recover")
                            ? shop.recover()
                            : shop.transact(Application.valueOf(words[0]), Step.valueOf(words[1])));
        }
        System.exit(0);
    }

    private String transact(Application application, Step stop) throws Exception {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE orders (text VARCHAR)");
        }
        TransactionManager transactions = jta.transactions();
        transactions.begin();
        stopIfDue(stop, 0);
        if (application == Application.RECEIVES) {
            String order = receive();
            stopIfDue(stop, 1);
            insert(order);
        } else {
            insert(ORDER);
            stopIfDue(stop, 1);
            send(ORDER);
        }
        stopIfDue(stop, 2);
        try {
            transactions.commit();
            return "committed";
        } catch (RollbackException e) {
            return "rolled back";
        }
    }

    private void stopIfDue(Step stop, int resourcesEnlisted) throws Exception {
        if (stop.resourcesDone == resourcesEnlisted) {
            jta.transactions().getTransaction().enlistResource(new LoggedTripwire(stop.decided, () -> {
                System.out.println("stopped");
                input.nextLine();
            }));
        }
    }

    private String receive() {
        try (JMSContext context = queues.createContext()) {
            return context.createConsumer(context.createQueue("orders")).receiveBody(String.class, 30_000);
        }
    }

    private void send(String order) {
        try (JMSContext context = queues.createContext()) {
            context.createProducer().send(context.createQueue("orders"), order);
        }
    }

    private void insert(String order) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO orders VALUES (?)")) {
            insert.setString(1, order);
            insert.executeUpdate();
        }
    }

    private String recover() throws SQLException {
        jta.recover();
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement();
                ResultSet state = statement.executeQuery(
                        "SELECT (SELECT LISTAGG(text) FROM orders), (SELECT COUNT(*) FROM INFORMATION_SCHEMA.IN_DOUBT)")) {
            state.next();
            return "rows: " + state.getString(1) + ", in doubt: " + state.getInt(2);
        }
    }
}
