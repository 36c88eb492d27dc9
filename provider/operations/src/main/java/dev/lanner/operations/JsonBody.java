package dev.lanner.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.jr.ob.api.ReaderWriterProvider;
import com.fasterxml.jackson.jr.ob.api.ValueWriter;
import com.fasterxml.jackson.jr.ob.impl.JSONWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A body that becomes a JSON string only as it is written, so that it needs no heap besides its message.
 *
 * @param isText whether the bytes are well-formed UTF-8, to be written as text. Others are written as Base64
 */
record JsonBody(ByteBuffer bytes, boolean isText) {
    private void writeTo(JsonGenerator json) throws IOException {
        int from = bytes.arrayOffset() + bytes.position();
        if (isText) {
            var in = new ByteArrayInputStream(bytes.array(), from, bytes.remaining());
            json.writeString(new InputStreamReader(in, UTF_8), -1);
        } else {
            json.writeBinary(bytes.array(), from, bytes.remaining());
        }
    }

    /** Teaches Jackson to write one. */
    static final class Writer extends ReaderWriterProvider implements ValueWriter {
        @Override
        public @Nullable ValueWriter findValueWriter(JSONWriter context, Class<?> type) {
            return type == JsonBody.class ? this : null;
        }

        @Override
        public void writeValue(JSONWriter context, JsonGenerator json, Object body) throws IOException {
            ((JsonBody) body).writeTo(json);
        }

        @Override
        public Class<?> valueType() {
            return JsonBody.class;
        }
    }
}
