package dev.lanner.servers.app;

import jakarta.annotation.Resource;
import jakarta.inject.Inject;
import jakarta.jms.JMSConnectionFactory;
import jakarta.jms.JMSConnectionFactoryDefinition;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.Queue;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Sends its query string through a factory, and to a queue, that it declares without saying where they are. */
@JMSConnectionFactoryDefinition(
        name = "java:app/jms/factory",
        resourceAdapter = "lanner",
        minPoolSize = 0,
        maxPoolSize = 1)
@JMSDestinationDefinition(
        name = "java:app/jms/defined",
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = "lanner",
        className = "dev.lanner.ra.AdministeredQueue",
        properties = "Name=defined")
@WebServlet("/")
public class Defined extends HttpServlet {
    @Inject
    @JMSConnectionFactory("java:app/jms/factory")
    JMSContext jms;

    @Resource(lookup = "java:app/jms/defined")
    Queue queue;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try {
            jms.createProducer().send(queue, request.getQueryString());
            response.getWriter().print("sent");
        } catch (RuntimeException e) {
            response.getWriter().print(e);
        }
    }
}
