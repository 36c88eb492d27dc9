package dev.lanner.msmq.format;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Shapes the XML of a class, member or enum constant, as .NET's {@code XmlRoot}, {@code XmlType}, {@code XmlElement},
 * {@code XmlAttribute}, {@code XmlArrayItem} and {@code XmlEnum} do. For {@code XmlIgnore}, make the field transient.
 *
 * <pre>
 * record Order(
 *         &#64;XmlMapping(name = "ID", attribute = true) int id,
 *         &#64;XmlMapping(item = "Note") List&lt;String&gt; notes) {}
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD, ElementType.METHOD, ElementType.RECORD_COMPONENT})
public @interface XmlMapping {
    /** The exact name in XML, in place of the name in Java. */
    String name() default "";

    /** For a list or array, the name of its items, in place of the name of their type. */
    String item() default "";

    /** Writes a simple member as an attribute. */
    boolean attribute() default false;

    /** For a list or array, repeats the member's own element for each item, with no wrapper. */
    boolean repeated() default false;

    /** For a class at the root, the namespace of the whole body. Reading ignores namespaces. */
    String namespace() default "";
}
