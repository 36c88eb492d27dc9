package dev.lanner.samples.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.narayana.Jta;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the snippet of docs/xa.md. */
class ManualTest {
    @AutoClose
    private final LannerConnectionFactory server = LannerConnectionFactory.inMemory();

    @Test
    void aRowAndAMessageCommitTogether(@TempDir Path log) throws Exception {
        var xaDataSource = new JdbcDataSource();
        xaDataSource.setURL("jdbc:h2:mem:manual");
        try (JMSContext checker = server.createContext();
                Connection own = xaDataSource.getConnection();
                Statement statement = own.createStatement()) {
            statement.execute("CREATE TABLE orders (teas INT)");

            try (var lanner = new LannerConnectionFactory(server.getUrl());
                    Jta jta = Jta.start("shop", log)) {
                ConnectionFactory queues = jta.manage("queues", lanner);
                DataSource orders = jta.manage("orders", xaDataSource);

                jta.transactions().begin();
                try (JMSContext context = queues.createContext();
                        Connection database = orders.getConnection()) {
                    book(context, database);
                } catch (SQLException | RuntimeException e) {
                    jta.transactions().rollback();
                    throw e;
                }
                jta.transactions().commit();
            }

            try (ResultSet rows = statement.executeQuery("SELECT teas FROM orders")) {
                assertThat(rows.next()).isTrue();
                assertThat(checker.createConsumer(checker.createQueue("booked")).receiveBodyNoWait(String.class))
                        .isEqualTo("Two teas");
            }
        }
    }

    private static void book(JMSContext context, Connection database) throws SQLException {
        try (Statement statement = database.createStatement()) {
            statement.executeUpdate("INSERT INTO orders VALUES (2)");
        }
        context.createProducer().send(context.createQueue("booked"), "Two teas");
    }
}
