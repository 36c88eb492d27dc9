package dev.lanner.msmq.format;

import dev.lanner.core.name.Quoted;
import dev.lanner.msmq.format.Failures.Misfit;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Java's classes, members and constants are called in XML. */
final class XmlNames {
    static final String ANY_TYPE = "anyType";
    static final String ARRAY_OF = "ArrayOf";

    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{Nd}_.-]*");

    @XmlMapping
    private static final class Unmapped {}

    private XmlNames() {}

    /** The first mapping among these, or one with every default. */
    static XmlMapping mapping(@Nullable AnnotatedElement... places) {
        for (AnnotatedElement place : places) {
            if (place != null && place.isAnnotationPresent(XmlMapping.class)) {
                return place.getAnnotation(XmlMapping.class);
            }
        }
        return Unmapped.class.getAnnotation(XmlMapping.class);
    }

    static String ofType(Type type) {
        Class<?> raw = JavaTypes.raw(type);
        XmlValue simple = XmlValue.of(raw);
        if (simple != null) {
            return simple.name();
        }
        String mapped = mapping(raw).name();
        if (!mapped.isEmpty()) {
            return mapped;
        }
        if (JavaTypes.isList(raw)) {
            Type item = JavaTypes.item(type);
            return JavaTypes.isFlags(type) ? ofType(item) : ARRAY_OF + capitalized(ofType(item));
        }
        return JavaTypes.isUntyped(raw) ? ANY_TYPE : raw.getSimpleName();
    }

    static String ofMember(XmlMember member, boolean pascalCase) {
        return pascalCase && member.mapping().name().isEmpty() ? capitalized(member.name()) : member.name();
    }

    static String ofConstant(Enum<?> constant, boolean pascalCase) {
        String name = constant.name();
        String mapped =
                mapping(JavaTypes.field(constant.getDeclaringClass(), name)).name();
        if (!mapped.isEmpty() || !pascalCase) {
            return mapped.isEmpty() ? name : mapped;
        }
        String words = name.equals(name.toUpperCase(Locale.ROOT)) ? name.toLowerCase(Locale.ROOT) : name;
        return Stream.of(words.split("_")).map(XmlNames::capitalized).collect(Collectors.joining());
    }

    /** The one with exactly this name, or else the only one that differs from it just in letter case and underscores. */
    static <T> @Nullable T find(String name, Collection<T> candidates, Function<T, String> nameOf) {
        List<T> found = candidates.stream()
                .filter(each -> nameOf.apply(each).equals(name))
                .toList();
        if (found.isEmpty()) {
            found = candidates.stream()
                    .filter(each -> alike(nameOf.apply(each), name))
                    .toList();
        }
        if (found.size() > 1) {
            throw new Misfit("%s could be any of %s. Tell them apart with @XmlMapping(name = ...)."
                    .formatted(Quoted.of(name), found));
        }
        return found.isEmpty() ? null : found.get(0);
    }

    static boolean alike(String one, String other) {
        return one.replace("_", "").equalsIgnoreCase(other.replace("_", ""));
    }

    static String checked(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new Misfit(Quoted.of(name) + " is not a name in XML. Give it one with @XmlMapping(name = ...).");
        }
        return name;
    }

    static String capitalized(String name) {
        return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }
}
