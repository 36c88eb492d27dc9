package dev.lanner.fuzz;

import dev.lanner.jms.message.AllowedClasses;
import dev.lanner.jms.message.Serialization;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The body of an ObjectMessage or of the Java formatter, under the default allow-list. */
final class SerializedObjects implements Target {
    private final AllowedClasses allowed = AllowedClasses.parse("");

    @Override
    public List<byte[]> seeds() throws JMSException {
        List<Object> shared = new ArrayList<>(List.of(1, "two"));
        List<byte[]> seeds = new ArrayList<>();
        for (Object value : List.of(
                new HashMap<>(Valid.properties()),
                new TreeMap<>(Map.of("a", shared, "b", shared)),
                new HashSet<>(List.of(shared, List.of(shared), Set.of(1), Map.of(1, 2))),
                Collections.nCopies(3, "x"),
                new Object[] {new int[] {1}, new BigDecimal("1.5"), Valid.GUID, Date.from(Instant.EPOCH), Locale.ROOT},
                List.of(Instant.EPOCH, OffsetDateTime.MAX, Duration.ZERO, LocalDate.EPOCH),
                new ArrayDeque<>(Collections.unmodifiableList(shared)))) {
            seeds.add(Serialization.write((Serializable) value).array());
        }
        return seeds;
    }

    @Override
    public boolean check(byte[] input) {
        try {
            Serialization.readReceived(ByteBuffer.wrap(input), allowed);
            return true;
        } catch (MessageFormatException refusal) {
            Oracles.checkWording(refusal);
            return false;
        }
    }
}
