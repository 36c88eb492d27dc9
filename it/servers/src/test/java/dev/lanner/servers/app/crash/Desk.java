package dev.lanner.servers.app.crash;

import dev.lanner.servers.Step;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.Map;
import java.util.StringJoiner;
import javax.naming.InitialContext;
import javax.sql.DataSource;

/** Lets a test set and release stops, and look into the database and the server's transaction log. */
@WebServlet("/desk/*")
@SuppressWarnings("BanJNDI") // Only the tests choose the names.
public class Desk extends HttpServlet {
    /** What every application of the crash tests needs. */
    public static Class<?>[] classes() {
        return new Class<?>[] {Desk.class, Step.class, Stop.class, WildFlyTripwire.class};
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws ServletException {
        String text = request.getParameter("text");
        try {
            switch (request.getPathInfo()) {
                case "/stop" -> Stop.ALL.put(text, new Stop(Step.valueOf(text)));
                case "/state" -> response.getWriter().print(Stop.ALL.get(text).state());
                case "/release" -> Stop.ALL.values().forEach(Stop::release);
                case "/sql" -> response.getWriter().print(sql(text));
                case "/log" -> response.getWriter().print(Stop.IN_WILDFLY ? wildFlyLogEntries() : payaraLogEntries());
                default -> response.sendError(HttpServletResponse.SC_NOT_FOUND);
            }
        } catch (Exception e) {
            throw new ServletException(e);
        }
    }

    /** The first column, with a line for each row. */
    static String sql(String sql, String... values) throws Exception {
        DataSource database = InitialContext.doLookup("java:comp/DefaultDataSource");
        try (Connection connection = database.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setString(i + 1, values[i]);
            }
            var lines = new StringJoiner("\n");
            if (statement.execute()) {
                try (ResultSet rows = statement.getResultSet()) {
                    while (rows.next()) {
                        lines.add(rows.getString(1));
                    }
                }
            }
            return lines.toString();
        }
    }

    /** Only ids are read. WildFly's own probe of its log would call the resources, which may be down. */
    private static int wildFlyLogEntries() throws ReflectiveOperationException {
        String stores = "com.arjuna.ats.arjuna.objectstore.";
        Object store = Class.forName(stores + "StoreManager")
                .getMethod("getRecoveryStore")
                .invoke(null);
        if (!store.getClass().getSimpleName().equals("HornetqObjectStoreAdaptor")) {
            throw new IllegalStateException("The set-up script has not chosen the journal, but " + store);
        }
        Class<?> iterator = Class.forName(stores + "ObjectStoreIterator");
        Object ids = iterator.getConstructors()[0].newInstance(
                store, "/StateManager/BasicAction/TwoPhaseCoordinator/AtomicAction");
        Object end = Class.forName("com.arjuna.ats.arjuna.common.Uid")
                .getMethod("nullUid")
                .invoke(null);
        int count = 0;
        while (!end.equals(iterator.getMethod("iterate").invoke(ids))) {
            count++;
        }
        return count;
    }

    /** Payara's log is a ring of records. These are the ones that it carries forward; no command lists them. */
    private static int payaraLogEntries() throws ReflectiveOperationException {
        Object holder =
                read(Stop.payaraClass("com.sun.jts.CosTransactions.CoordinatorLog"), "defaultLogStateHolder", null);
        return ((Map<?, ?>) read(holder.getClass(), "activeLogs", holder)).size();
    }

    private static Object read(Class<?> type, String name, Object owner) throws ReflectiveOperationException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }
}
