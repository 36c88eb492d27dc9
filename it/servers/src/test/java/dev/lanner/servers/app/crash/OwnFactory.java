package dev.lanner.servers.app.crash;

import jakarta.jms.JMSConnectionFactoryDefinition;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;

/** Declares a factory, which WildFly does not register for recovery. */
@JMSConnectionFactoryDefinition(name = OwnFactory.NAME, resourceAdapter = "lanner")
@WebServlet("/factory")
public class OwnFactory extends HttpServlet {
    public static final String NAME = "java:app/jms/factory";
}
