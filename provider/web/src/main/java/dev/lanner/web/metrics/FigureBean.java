package dev.lanner.web.metrics;

import java.util.List;
import java.util.function.Supplier;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.ReflectionException;
import org.jspecify.annotations.Nullable;

/** The figures of one thing, as read-only attributes. One that is absent, or whose thing has just gone, is null. */
record FigureBean(Shape shape, String name) implements DynamicMBean {
    /** What all MBeans of one subject share. */
    record Shape(Subject<?> subject, List<String> attributes, MBeanInfo info, Supplier<Snapshot> source) {
        static Shape of(Subject<?> subject, Supplier<Snapshot> source) {
            MBeanAttributeInfo[] attributes = subject.figures().stream()
                    .map(figure -> new MBeanAttributeInfo(
                            figure.attribute(), Double.class.getName(), figure.help(), true, false, false))
                    .toArray(MBeanAttributeInfo[]::new);
            var info = new MBeanInfo(FigureBean.class.getName(), subject.type(), attributes, null, null, null);
            return new Shape(
                    subject, subject.figures().stream().map(Figure::attribute).toList(), info, source);
        }
    }

    @Override
    public @Nullable Object getAttribute(String attribute) throws AttributeNotFoundException {
        List<Attribute> found = getAttributes(new String[] {attribute}).asList();
        if (found.isEmpty()) {
            throw new AttributeNotFoundException("There is no %s, only %s.".formatted(attribute, shape.attributes()));
        }
        return found.get(0).getValue();
    }

    @Override
    public AttributeList getAttributes(String[] attributes) {
        double[] values = shape.source().get().rows(shape.subject()).get(name);
        var found = new AttributeList();
        for (String attribute : attributes) {
            int column = shape.attributes().indexOf(attribute);
            if (column >= 0) {
                double value = values == null ? Figure.ABSENT : values[column];
                found.add(new Attribute(attribute, Double.isNaN(value) ? null : value));
            }
        }
        return found;
    }

    @Override
    public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
        throw new AttributeNotFoundException(attribute.getName() + " cannot be set.");
    }

    @Override
    public AttributeList setAttributes(AttributeList attributes) {
        return new AttributeList();
    }

    @Override
    public Object invoke(String operation, Object[] arguments, String[] signature) throws ReflectionException {
        throw new ReflectionException(new NoSuchMethodException(operation));
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        return shape.info();
    }
}
