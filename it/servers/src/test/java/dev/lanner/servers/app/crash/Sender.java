package dev.lanner.servers.app.crash;

import dev.lanner.servers.app.Queues;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.transaction.UserTransaction;
import javax.naming.InitialContext;

/** Adds a row, then sends a message through the factory that the request names. */
@WebServlet("/send")
@SuppressWarnings("BanJNDI") // Only the tests choose the names.
public class Sender extends HttpServlet {
    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws ServletException {
        String text = request.getParameter("text");
        Stop stop = Stop.ALL.get(text);
        try {
            ConnectionFactory factory = InitialContext.doLookup(request.getParameter("factory"));
            UserTransaction transaction = InitialContext.doLookup("java:comp/UserTransaction");
            transaction.begin();
            stop.claim();
            stop.afterResources(0);
            Desk.sql("insert into orders values (?)", text);
            stop.afterResources(1);
            try (JMSContext context = factory.createContext("ann", Queues.PASSWORD)) {
                context.createProducer().send(context.createQueue("orders"), text);
            }
            stop.afterResources(2);
            transaction.commit();
        } catch (Exception e) {
            throw new ServletException(e);
        }
    }
}
