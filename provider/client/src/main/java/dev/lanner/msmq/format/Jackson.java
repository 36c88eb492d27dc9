package dev.lanner.msmq.format;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.lanner.core.error.OneLine;
import java.io.IOException;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** The only class that touches the optional JSON library, so that the others load without it. */
final class Jackson {
    private static final int DEPTH_MAX = 100;

    private final JsonMapper mapper;

    // A mapper learns each class once, so formatters share these two.
    private static final Jackson AS_DECLARED = new Jackson(builder().build());
    private static final Jackson PASCAL_CASE = new Jackson(builder()
            .propertyNamingStrategy(PropertyNamingStrategies.UPPER_CAMEL_CASE)
            .build());

    private Jackson(JsonMapper mapper) {
        this.mapper = mapper;
    }

    static Jackson naming(boolean pascalCase) {
        return pascalCase ? PASCAL_CASE : AS_DECLARED;
    }

    private static JsonMapper.Builder builder() {
        JsonFactory limits = JsonFactory.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(DEPTH_MAX)
                        .maxStringLength(Integer.MAX_VALUE) // The size of a message bounds it.
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(DEPTH_MAX)
                        .build())
                .build();
        return JsonMapper.builder(limits)
                .addModule(new JavaTimeModule())
                .enable(
                        MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES,
                        MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS,
                        MapperFeature.BLOCK_UNSAFE_POLYMORPHIC_BASE_TYPES)
                .enable(
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                        DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                        DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .disable(
                        DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                        DeserializationFeature.ACCEPT_FLOAT_AS_INT,
                        DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .disable(
                        SerializationFeature.WRITE_DATES_AS_TIMESTAMPS,
                        SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
                // Otherwise the Z of a UTC time is dropped.
                .withConfigOverride(LocalDateTime.class, type -> type.setFormat(JsonFormat.Value.forLeniency(false)));
    }

    byte[] write(@Nullable Object value) {
        try {
            return mapper.writeValueAsBytes(value);
        } catch (IOException e) {
            throw Failures.unwritable("JSON cannot hold the value. " + reason(e), e);
        }
    }

    boolean startsAsJson(byte[] bytes) {
        try (JsonParser parser = mapper.createParser(bytes)) {
            return parser.nextToken() != null;
        } catch (IOException e) {
            return false;
        }
    }

    @Nullable
    Object read(byte[] bytes, Class<?> type) {
        try {
            return mapper.readValue(bytes, type);
        } catch (IOException e) {
            throw Failures.unreadable("it is not JSON for " + type.getTypeName() + ". " + reason(e), e);
        }
    }

    private static String reason(IOException failure) {
        return OneLine.shortened(String.valueOf(failure.getMessage()));
    }

    /** Whether the body reads as this class with no member left over. */
    boolean fits(byte[] bytes, Class<?> type) {
        try {
            mapper.readerFor(type)
                    .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(bytes);
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
