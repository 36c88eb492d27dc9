package dev.lanner.samples.bookshops;

import dev.lanner.client.Peering;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.narayana.Jta;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;

/** Takes a sale, books it and confirms it: all three, or none. It learns of each shop when that shop first calls. */
final class HeadOffice implements AutoCloseable {
    private static final long POLL_MILLIS = 200;

    private final LannerConnectionFactory lanner;
    private final Jta jta;
    private final ConnectionFactory queues;
    private final DataSource books;
    private final int port;
    private final FutureTask<Boolean> clerk = new FutureTask<>(this::work);
    private volatile boolean open = true;

    HeadOffice(Path folder) throws IOException, SQLException {
        lanner = new LannerConnectionFactory("lanner:embedded:" + folder.resolve("queues") + "?createQueues=true");
        lanner.join(Peering.as("hq"));
        var h2 = new JdbcDataSource();
        // Without these two, a kill can lose H2's last commits.
        h2.setURL("jdbc:h2:" + folder.resolve("books") + ";WRITE_DELAY=0;REUSE_SPACE=FALSE");
        jta = Jta.start("hq", folder.resolve("log"));
        queues = jta.manage("queues", lanner);
        books = jta.manage("books", h2);
        jta.recover(); // Before the clerk starts, because H2 is safe with only one writer at a time.

        try (Connection database = books.getConnection();
                Statement statement = database.createStatement();
                JMSContext context = lanner.createContext()) {
            statement.execute("CREATE TABLE IF NOT EXISTS sale (shop VARCHAR, price INT)");
            context.createBrowser(context.createQueue("sales")); // Creates it, which a peer's message never does.
        }
        port = URI.create(lanner.listen(Endpoint.loopback(0))).getPort();
        new Thread(clerk, "clerk").start();
    }

    int port() {
        return port;
    }

    long booked(String shop) throws SQLException {
        try (Connection database = books.getConnection();
                PreparedStatement query = database.prepareStatement("SELECT SUM(price) FROM sale WHERE shop = ?")) {
            query.setString(1, shop);
            try (ResultSet total = query.executeQuery()) {
                total.next();
                return total.getLong(1);
            }
        }
    }

    @Override
    public void close() throws IOException, ExecutionException, InterruptedException {
        open = false;
        try (lanner;
                jta) {
            clerk.get();
        }
    }

    private boolean work() throws Exception {
        while (open) {
            jta.transactions().begin();
            try {
                bookNext();
            } catch (JMSException | SQLException | RuntimeException e) {
                jta.transactions().rollback();
                throw e;
            }
            jta.transactions().commit();
        }
        return true;
    }

    private void bookNext() throws JMSException, SQLException {
        try (JMSContext context = queues.createContext()) {
            if (context.createConsumer(context.createQueue("sales")).receive(POLL_MILLIS) instanceof MapMessage sale) {
                try (Connection database = books.getConnection();
                        PreparedStatement insert = database.prepareStatement("INSERT INTO sale VALUES (?, ?)")) {
                    insert.setString(1, sale.getString("shop"));
                    insert.setInt(2, sale.getInt("price"));
                    insert.executeUpdate();
                }
                context.createProducer().send(sale.getJMSReplyTo(), sale.getString("price"));
            }
        }
    }
}
