package dev.lanner.servers.app;

import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.h2.Driver;
import org.h2.mvstore.MVStore;

/** Opens a database with the H2 in its own archive, and sends word of where its storage engine came from. */
@WebServlet("/")
public class OwnDatabase extends HttpServlet {
    @Inject
    JMSContext jms;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws ServletException {
        try (Connection database = new Driver().connect("jdbc:h2:mem:own", new Properties())) {
            String origin = MVStore.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toString();
            jms.createProducer().send(jms.createQueue("origins"), database.isValid(1) + " " + origin);
        } catch (SQLException e) {
            throw new ServletException(e);
        } finally {
            Driver.unload();
        }
    }
}
