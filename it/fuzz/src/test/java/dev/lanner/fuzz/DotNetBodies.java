package dev.lanner.fuzz;

import static dev.lanner.fuzz.Oracles.same;

import dev.lanner.msmq.format.ActiveXMessageFormatter;
import dev.lanner.msmq.format.BinaryMessageFormatter;
import dev.lanner.msmq.format.BodyFormatException;
import dev.lanner.msmq.format.FormattedBody;
import dev.lanner.msmq.format.MessageFormatter;
import dev.lanner.msmq.format.Unsigned;
import dev.lanner.msmq.format.XmlMapping;
import dev.lanner.msmq.format.XmlMessageFormatter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Bodies in .NET's formats. The first byte chooses the formatter, the body type and the class that is asked for. */
record DotNetBodies(List<Case> cases) implements Target {
    private static final LocalDateTime TIME = LocalDateTime.parse("2007-07-18T20:11:40.2614595");
    private static final List<Object> SIMPLE = List.of(
            "Blåbær <&> 😀",
            true,
            (byte) 5,
            (short) -1,
            42,
            Long.MIN_VALUE,
            BigInteger.TEN,
            1.5f,
            -0.1,
            new BigDecimal("19.9"),
            '€',
            Valid.GUID,
            TIME,
            new Unsigned(255, 8),
            new Unsigned(65_535, 16),
            new Unsigned(7, 32));

    record Case(MessageFormatter formatter, FormattedBody seed, Class<?> type) {}

    enum Care {
        FRAGILE,
        KEEP_COLD
    }

    sealed interface Payment {}

    record Card(@XmlMapping(attribute = true) String number) implements Payment {}

    record Cash(BigDecimal amount) implements Payment {}

    record Order(
            long id,
            Integer discount,
            EnumSet<Care> care,
            Instant placed,
            Date paid,
            LocalDate due,
            @XmlMapping(name = "Part", repeated = true) List<Order> parts,
            Set<String> tags,
            int[][] grid,
            Payment payment,
            List<Object> extras) {}

    static DotNetBodies xml() {
        var formatter = new XmlMessageFormatter(Order.class, String.class, Care.class, Object[].class);
        var part = new Order(1, null, null, null, null, null, List.of(), null, null, new Card("1"), null);
        var order = new Order(
                7,
                5,
                EnumSet.allOf(Care.class),
                Instant.EPOCH,
                Date.from(Instant.EPOCH),
                TIME.toLocalDate(),
                List.of(part),
                Set.of("a"),
                new int[][] {{1, 2}},
                new Cash(BigDecimal.ONE),
                Arrays.asList(1, "two", Valid.GUID, 'c', part, null, TIME, new byte[] {1}, List.of(1)));
        List<Case> cases = new ArrayList<>(List.of(new Case(formatter, formatter.write(order), Object.class)));
        Stream.concat(SIMPLE.stream(), Stream.of(Care.FRAGILE, new int[] {1}, List.of("a"), new byte[] {1}))
                .forEach(value -> cases.add(new Case(
                        formatter,
                        formatter.write(value),
                        value instanceof Unsigned
                                ? Long.class
                                : value instanceof List ? List.class : value.getClass())));
        return new DotNetBodies(cases);
    }

    static DotNetBodies binaryAndActiveX() {
        var binary = new BinaryMessageFormatter();
        var activeX = new ActiveXMessageFormatter();
        List<Case> cases = new ArrayList<>();
        for (MessageFormatter formatter : List.of(binary, activeX)) {
            SIMPLE.forEach(value -> cases.add(new Case(formatter, formatter.write(value), Object.class)));
            cases.add(new Case(formatter, formatter.write(5L), byte.class));
        }
        cases.add(new Case(binary, binary.write(Duration.ofDays(-1)), Object.class));
        cases.add(new Case(binary, binary.write(Instant.EPOCH), Object.class));
        cases.add(new Case(activeX, activeX.write(new byte[] {1}), Object.class));
        cases.add(new Case(activeX, new FormattedBody(30, new byte[] {'a'}), Object.class));
        return new DotNetBodies(cases);
    }

    @Override
    public List<byte[]> seeds() {
        return cases.stream()
                .map(each -> Target.chosen(cases.indexOf(each), each.seed().bytes()))
                .toList();
    }

    @Override
    public boolean check(byte[] input) {
        Case chosen = cases.get(Target.choice(input, cases.size()));
        MessageFormatter formatter = chosen.formatter();
        var body = new FormattedBody(chosen.seed().bodyType(), Target.rest(input));
        FormattedBody written;
        try {
            formatter.canRead(body);
            // Reading takes more than .NET can hold, such as a year of five digits, so writing may refuse too.
            written = formatter.write(formatter.read(body, chosen.type()));
        } catch (BodyFormatException refusal) {
            Oracles.checkWording(refusal);
            return false;
        }
        same(formatter.write(formatter.read(written, chosen.type())).bytes(), written.bytes());
        return true;
    }
}
