package dev.lanner.jms.message;

import dev.lanner.core.error.OneLine;
import jakarta.jms.MessageFormatException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Java serialization for message bodies. */
public final class Serialization {
    private Serialization() {}

    public static ByteBuffer write(@Nullable Serializable object) throws MessageFormatException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        } catch (IOException e) {
            String type = object == null ? "null" : object.getClass().getTypeName();
            throw Failures.format("The " + type + " could not be serialized: " + e, e);
        }
        return ByteBuffer.wrap(bytes.toByteArray());
    }

    /** Reads what this application serialized a moment ago, from an object of the given class. */
    static @Nullable Serializable readOwn(ByteBuffer body, Class<?> type) throws MessageFormatException {
        try (var in = new Input(body, type.getClassLoader())) {
            return (Serializable) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw unreadable(e);
        }
    }

    public static @Nullable Serializable readReceived(ByteBuffer body, AllowedClasses allowed)
            throws MessageFormatException {
        var guard = new DeserializationGuard(allowed, body.remaining());
        try (var in = new GuardedInput(body, guard)) {
            return (Serializable) in.readObject();
        } catch (IOException | ClassNotFoundException | RuntimeException e) {
            String refusal = guard.refusal();
            throw refusal == null ? unreadable(e) : Failures.format("The object was not deserialized: " + refusal, e);
        } catch (InternalError | AssertionError | LinkageError e) {
            // The JDK's own classes throw these for some bad bodies, such as a Map.of with a key but no value.
            throw unreadable(new IOException(e));
        } catch (StackOverflowError e) {
            // A set hashes its elements as it is read, and a collection that holds itself has no hash.
            throw new MessageFormatException("The object was not deserialized: it contains itself.");
        }
    }

    private static MessageFormatException unreadable(Exception cause) {
        return Failures.format("The object could not be deserialized: " + OneLine.shortened(cause.toString()), cause);
    }

    /** Finds classes where the application does, which in a container is not where Lanner's own are. */
    private static class Input extends ObjectInputStream {
        private final @Nullable ClassLoader loader;

        Input(ByteBuffer body, @Nullable ClassLoader loader) throws IOException {
            super(new ByteArrayInputStream(body.array(), body.arrayOffset() + body.position(), body.remaining()));
            this.loader = loader != null ? loader : Thread.currentThread().getContextClassLoader();
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
            try {
                return Class.forName(description.getName(), false, loader);
            } catch (ClassNotFoundException e) {
                return super.resolveClass(description);
            }
        }
    }

    private static final class GuardedInput extends Input {
        private final DeserializationGuard guard;

        GuardedInput(ByteBuffer body, DeserializationGuard guard) throws IOException {
            super(body, null);
            this.guard = guard;
            // A stream's own filter replaces the JVM-wide one, whose refusals must still count.
            setObjectInputFilter(ObjectInputFilter.merge(guard, getObjectInputFilter()));
            enableResolveObject(true);
        }

        @Override
        protected @Nullable Object resolveObject(@Nullable Object object) throws IOException {
            if (object != null) {
                guard.checkFinished(object);
            }
            return object;
        }
    }
}
