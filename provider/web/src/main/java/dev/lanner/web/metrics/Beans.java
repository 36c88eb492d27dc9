package dev.lanner.web.metrics;

import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.management.InstanceAlreadyExistsException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** One queue manager's MBeans in the platform's server. For one thread at a time. */
final class Beans {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private final Map<FigureBean.Shape, Map<String, ObjectName>> registered = new HashMap<>();
    private final ObjectName machine;

    Beans(String managerName, Supplier<Snapshot> source) throws JMException {
        machine = claim(managerName, new FigureBean(FigureBean.Shape.of(Figures.MACHINE, source), ""));
        Figures.NAMED.forEach(subject -> registered.put(FigureBean.Shape.of(subject, source), new HashMap<>()));
    }

    /** Leaves one MBean for each thing in the snapshot. */
    void match(Snapshot snapshot) throws JMException {
        for (var each : registered.entrySet()) {
            keep(
                    each.getKey(),
                    each.getValue(),
                    snapshot.rows(each.getKey().subject()).keySet());
        }
    }

    void unregisterAll() throws JMException {
        for (var each : registered.entrySet()) {
            keep(each.getKey(), each.getValue(), Set.of());
        }
        unregister(machine);
    }

    /** Queue managers on one computer have its name unless they are given another, so later ones get a number. */
    private ObjectName claim(String managerName, FigureBean bean) throws JMException {
        for (int number = 1; ; number++) {
            String manager = ObjectName.quote(number == 1 ? managerName : managerName + "#" + number);
            try {
                return server.registerMBean(bean, nameIn(manager, Figures.MACHINE, ""))
                        .getObjectName();
            } catch (InstanceAlreadyExistsException taken) {
                // Try the next number.
            }
        }
    }

    private void keep(FigureBean.Shape shape, Map<String, ObjectName> beans, Set<String> wanted) throws JMException {
        for (var rest = beans.entrySet().iterator(); rest.hasNext(); ) {
            var bean = rest.next();
            if (!wanted.contains(bean.getKey())) {
                unregister(bean.getValue());
                rest.remove();
            }
        }
        for (String name : wanted) {
            if (!beans.containsKey(name)) {
                ObjectName full =
                        nameIn(machine.getKeyProperty("manager"), shape.subject(), ",name=" + ObjectName.quote(name));
                server.registerMBean(new FigureBean(shape, name), full);
                beans.put(name, full);
            }
        }
    }

    private void unregister(ObjectName name) throws JMException {
        try {
            server.unregisterMBean(name);
        } catch (InstanceNotFoundException gone) {
            // Any JMX client may unregister it.
        }
    }

    private static ObjectName nameIn(String quotedManager, Subject<?> subject, String more) throws JMException {
        return new ObjectName("dev.lanner:manager=" + quotedManager + ",type=" + subject.type() + more);
    }
}
