package dev.lanner.servers.app.crash;

import dev.lanner.servers.Step;
import javax.transaction.xa.XAResource;
import org.jboss.tm.FirstResource;
import org.jboss.tm.XAResourceWrapper;

/** Under the data source's name, recovery takes a tripwire for finished, so it never keeps a log entry alive. */
class WildFlyTripwire extends Step.Tripwire implements XAResourceWrapper {
    /** Goes ahead even of a bean's message. */
    private static final class First extends WildFlyTripwire implements FirstResource {
        First(Step step, Runnable action) {
            super(step, action);
        }
    }

    private WildFlyTripwire(Step step, Runnable action) {
        super(step.decided, action);
    }

    static XAResource at(Step step, Runnable action) {
        return step.resourcesDone == 0 ? new First(step, action) : new WildFlyTripwire(step, action);
    }

    @Override
    public String getJndiName() {
        return "java:jboss/datasources/ExampleDS";
    }

    @Override
    public XAResource getResource() {
        return this;
    }

    @Override
    public String getProductName() {
        return "Tripwire";
    }

    @Override
    public String getProductVersion() {
        return "";
    }
}
