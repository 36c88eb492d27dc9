package dev.lanner.narayana;

import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.XAConnection;
import javax.sql.XADataSource;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * The connection over which a database is recovered. It is kept between scans, because Narayana goes on using a
 * scan's resource, and because H2 rolls a branch back only over the connection that listed it.
 */
final class DatabaseRecovery {
    private static final System.Logger LOG = System.getLogger(DatabaseRecovery.class.getName());
    private static final int CHECK_SECONDS = 10;

    private record Link(XAConnection physical, Connection handle) {}

    private final XADataSource database;
    private @Nullable Link link;

    DatabaseRecovery(XADataSource database) {
        this.database = database;
    }

    synchronized XAResource resource() throws SQLException {
        if (link == null || !link.handle().isValid(CHECK_SECONDS)) {
            close();
            XAConnection physical = database.getXAConnection();
            try {
                link = new Link(physical, physical.getConnection());
            } catch (SQLException e) {
                physical.close();
                throw e;
            }
        }
        return link.physical().getXAResource();
    }

    synchronized void close() {
        try {
            if (link != null) {
                link.physical().close();
            }
        } catch (SQLException e) {
            LOG.log(Level.DEBUG, "A recovery connection did not close cleanly.", e);
        } finally {
            link = null;
        }
    }
}
