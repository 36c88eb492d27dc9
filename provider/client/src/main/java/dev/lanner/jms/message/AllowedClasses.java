package dev.lanner.jms.message;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The classes that a received ObjectMessage may hold: the JDK's plain values and collections, and those named. */
public final class AllowedClasses {
    private static final Pattern SYNTAX =
            Pattern.compile("(\\p{javaJavaIdentifierPart}+\\.)*+(\\p{javaJavaIdentifierPart}+|\\*\\*?)");

    /** Values, their superclasses, and the stand-ins that collections are serialized as. */
    private static final Set<String> PLAIN = Set.of(
            "java.lang.Boolean",
            "java.lang.Byte",
            "java.lang.Character",
            "java.lang.Double",
            "java.lang.Enum",
            "java.lang.Float",
            "java.lang.Integer",
            "java.lang.Long",
            "java.lang.Number",
            "java.lang.Object",
            "java.lang.Short",
            "java.lang.String",
            "java.lang.String$CaseInsensitiveComparator",
            "java.lang.StringBuffer",
            "java.lang.StringBuilder",
            "java.math.BigDecimal",
            "java.math.BigInteger",
            "java.sql.Date",
            "java.sql.Time",
            "java.sql.Timestamp",
            "java.util.AbstractMap$SimpleEntry",
            "java.util.AbstractMap$SimpleImmutableEntry",
            "java.util.BitSet",
            "java.util.CollSer",
            "java.util.Collections$ReverseComparator",
            "java.util.Currency",
            "java.util.Date",
            "java.util.EnumSet$SerializationProxy",
            "java.util.Locale",
            "java.util.UUID");

    private final List<String> patterns;
    private final String source;

    private AllowedClasses(List<String> patterns, String source) {
        this.patterns = patterns;
        this.source = source;
    }

    /**
     * Adds to the default. A pattern is a class ({@code com.acme.Order}), a package ({@code com.acme.*}), a package and
     * those below it ({@code com.acme.**}), or {@code *} for every class. Others throw {@link ErrorCode#INVALID_URL}.
     */
    public static AllowedClasses parse(String commaSeparatedPatterns) {
        return parse(commaSeparatedPatterns, "the connection URL");
    }

    /** The same, for patterns that were given elsewhere. A refusal sends its reader to {@code source}. */
    public static AllowedClasses parse(String commaSeparatedPatterns, String source) {
        List<String> patterns = Arrays.stream(commaSeparatedPatterns.split(","))
                .map(String::strip)
                .filter(pattern -> !pattern.isEmpty())
                .toList();
        for (String pattern : patterns) {
            if (!SYNTAX.matcher(pattern).matches()) {
                throw new LannerException(
                        ErrorCode.INVALID_URL,
                        "The option allowedClasses cannot hold " + Quoted.of(pattern)
                                + ". Use com.acme.Order, com.acme.* or com.acme.**, with commas between.");
            }
        }
        return new AllowedClasses(patterns, source);
    }

    String source() {
        return source;
    }

    boolean allows(Class<?> type) {
        return isPlain(type) || patterns.stream().anyMatch(pattern -> matches(pattern, type));
    }

    private static boolean isPlain(Class<?> type) {
        boolean collection = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
        // An interface comes up as the element type of an array, and each element is judged by its own class.
        return type.isPrimitive()
                || type.isInterface()
                || PLAIN.contains(type.getName())
                || type.getPackageName().equals("java.time")
                || (collection && type.getPackageName().equals("java.util"));
    }

    private static boolean matches(String pattern, Class<?> type) {
        if (pattern.endsWith("**")) {
            return type.getName().startsWith(pattern.substring(0, pattern.length() - "**".length()));
        }
        return pattern.equals(type.getName()) || pattern.equals(type.getPackageName() + ".*") || pattern.equals("*");
    }
}
