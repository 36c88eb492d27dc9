package dev.lanner.msmq.format;

import dev.lanner.core.name.Guids;
import dev.lanner.core.name.Quoted;
import dev.lanner.msmq.format.Failures.Misfit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A simple value in XML: .NET's name for its type, and its text in both directions. */
record XmlValue(String name, Class<?> type, Function<String, Object> parser, Function<Object, String> printer) {
    /** Parsing takes time that grows with the square of the digits, so they are bounded. */
    private static final Pattern WHOLE = Pattern.compile("[+-]?\\d{1,100}");

    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d{1,100}(\\.\\d{0,100})?|\\.\\d{1,100})");
    private static final Pattern FLOATING = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern SPACE = Pattern.compile("\\s+");

    /** The first entry for a name is what it reads as, and the first for a class is what it is written as. */
    private static final List<XmlValue> ALL = List.of(
            new XmlValue("string", String.class, text -> text, String.class::cast),
            of("boolean", Boolean.class, XmlValue::flag, String::valueOf),
            of("byte", Byte.class, text -> whole(text).byteValueExact(), String::valueOf),
            of("short", Short.class, text -> whole(text).shortValueExact(), String::valueOf),
            of("int", Integer.class, text -> whole(text).intValueExact(), String::valueOf),
            of("long", Long.class, text -> whole(text).longValueExact(), String::valueOf),
            unsigned("unsignedByte", Short.class, 8, value -> (short) value.value()),
            unsigned("unsignedShort", Integer.class, 16, value -> (int) value.value()),
            unsigned("unsignedInt", Long.class, 32, Unsigned::value),
            of(
                    "unsignedLong",
                    BigInteger.class,
                    XmlValue::whole,
                    value -> Values.checkedUnsignedLong(value).toString()),
            of("float", Float.class, text -> floating(text, Float::valueOf), XmlValue::floatingText),
            of("double", Double.class, text -> floating(text, Double::valueOf), XmlValue::floatingText),
            of(
                    "decimal",
                    BigDecimal.class,
                    text -> new BigDecimal(matching(DECIMAL, text)),
                    value -> Values.checkedDecimal(value).toPlainString()),
            of("char", Character.class, text -> (char) unsigned(text, 16).value(), value -> Integer.toString(value)),
            of("guid", UUID.class, text -> UUID.fromString(matching(Guids.PATTERN, text)), UUID::toString),
            of(
                    "base64Binary",
                    byte[].class,
                    text -> Base64.getDecoder().decode(SPACE.matcher(text).replaceAll("")),
                    Base64.getEncoder()::encodeToString),
            of("dateTime", Temporal.class, XmlTimes::parse, XmlTimes::print),
            of("dateTime", LocalDateTime.class, XmlTimes::local, XmlTimes::print),
            of("dateTime", LocalDate.class, XmlTimes::date, XmlTimes::print),
            of("dateTime", OffsetDateTime.class, XmlTimes::zoned, XmlTimes::print),
            of("dateTime", ZonedDateTime.class, text -> XmlTimes.zoned(text).toZonedDateTime(), XmlTimes::print),
            of("dateTime", Instant.class, text -> XmlTimes.zoned(text).toInstant(), XmlTimes::print),
            of(
                    "dateTime",
                    Date.class,
                    text -> Date.from(XmlTimes.zoned(text).toInstant()),
                    value -> XmlTimes.print(value.toInstant())));

    private static final Map<Class<?>, XmlValue> BY_CLASS = index(XmlValue::type);
    private static final Map<String, XmlValue> BY_NAME = index(XmlValue::name);

    static @Nullable XmlValue of(Class<?> type) {
        return BY_CLASS.get(type.isPrimitive() ? Values.boxed(type) : type);
    }

    static @Nullable XmlValue named(String name) {
        return BY_NAME.get(name);
    }

    static @Nullable XmlValue holding(Object value) {
        if (value instanceof Unsigned number) {
            return named(number.bits() == 8 ? "unsignedByte" : number.bits() == 16 ? "unsignedShort" : "unsignedInt");
        }
        return of(value.getClass());
    }

    Object parse(String text) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw new Misfit(
                    "%s is not a valid %s. Correct the sender, or read it into a type that holds it."
                            .formatted(Quoted.of(text), name),
                    e);
        }
    }

    String print(Object value) {
        return printer.apply(value);
    }

    /** XML Schema lacks these types, so .NET keeps them in a namespace of its own. */
    boolean isMicrosofts() {
        return type == UUID.class || type == Character.class;
    }

    private static <T> XmlValue of(
            String name, Class<T> type, Function<String, T> parser, Function<T, String> printer) {
        return new XmlValue(name, type, text -> parser.apply(text.trim()), value -> printer.apply(type.cast(value)));
    }

    private static XmlValue unsigned(String name, Class<?> type, int bits, Function<Unsigned, Object> widen) {
        return new XmlValue(
                name,
                type,
                text -> widen.apply(unsigned(text.trim(), bits)),
                value -> Long.toString(((Unsigned) value).value()));
    }

    private static Unsigned unsigned(String text, int bits) {
        return new Unsigned(whole(text).longValueExact(), bits);
    }

    private static <K> Map<K, XmlValue> index(Function<XmlValue, K> key) {
        return ALL.stream().collect(Collectors.toMap(key, value -> value, (first, later) -> first));
    }

    private static String matching(Pattern form, String text) {
        if (!form.matcher(text).matches()) {
            throw new IllegalArgumentException("Expected " + form);
        }
        return text;
    }

    private static BigInteger whole(String text) {
        return new BigInteger(matching(WHOLE, text));
    }

    private static boolean flag(String text) {
        return switch (text) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw new IllegalArgumentException("Expected true, false, 1 or 0");
        };
    }

    private static <T extends Number> T floating(String text, Function<String, T> parser) {
        if (text.equals("INF") || text.equals("-INF") || text.equals("NaN")) {
            return parser.apply(text.replace("INF", "Infinity"));
        }
        T number = parser.apply(matching(FLOATING, text));
        if (Double.isInfinite(number.doubleValue())) {
            throw new ArithmeticException("Out of range");
        }
        return number;
    }

    private static String floatingText(Number number) {
        return number.toString().replace("Infinity", "INF");
    }
}
