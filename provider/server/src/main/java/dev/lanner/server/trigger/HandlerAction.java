package dev.lanner.server.trigger;

import dev.lanner.client.link.Daemons;
import dev.lanner.core.name.Quoted;
import dev.lanner.jms.message.AllowedClasses;
import dev.lanner.jms.message.Messages;
import dev.lanner.operations.Section;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls a {@link TriggerHandler}. None of its code runs before its first message, or outside its timeout. */
final class HandlerAction implements Action {
    static final List<String> KEYS = List.of("handler", "class-path", "arguments", "allowed-classes");

    private final String className;
    private final List<Argument> arguments;
    private final Duration timeout;
    private final Messages messages;
    private final URLClassLoader loader;
    private final Constructor<? extends TriggerHandler> constructor;
    private @Nullable TriggerHandler instance;

    HandlerAction(Section rule, Duration timeout) {
        this.timeout = timeout;
        className = rule.requiredText("handler");
        arguments = Argument.readAll(rule);
        String allowed = String.join(",", rule.texts("allowed-classes"));
        messages = new Messages(
                rule.checking("allowed-classes", () -> AllowedClasses.parse(allowed, "the rule's allowed-classes")));
        URL[] classPath = rule.paths("class-path").stream()
                .map(path -> locate(rule, path))
                .toArray(URL[]::new);
        loader = new URLClassLoader(classPath, TriggerHandler.class.getClassLoader());
        constructor = findConstructor(rule, className, loader);
    }

    @Override
    public void run(Firing firing) throws ActionFailure, InterruptedException {
        List<String> values = new ArrayList<>();
        for (Argument argument : arguments) {
            values.add(argument.valueFor(firing));
        }
        var call = new HandlerCall(firing, List.copyOf(values), messages);
        var task = new FutureTask<>(() -> {
            handler().handle(call.message(), call);
            return true;
        });
        Thread thread = Daemons.create("trigger-handler", task);
        thread.setContextClassLoader(loader);
        thread.start();
        try {
            task.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException late) {
            firing.stragglers().add(thread);
            throw ActionFailure.timeout(timeout, "and was interrupted.");
        } catch (ExecutionException thrown) {
            throw failure(Objects.requireNonNull(thrown.getCause()));
        } finally {
            call.end();
            task.cancel(true);
        }
    }

    @Override
    public String phrase() {
        return "call " + className;
    }

    @Override
    public void close() {
        try {
            loader.close();
        } catch (IOException failure) {
            Status.LOG.log(Level.DEBUG, "A jar of a handler stays open.", failure);
        }
    }

    private synchronized TriggerHandler handler() throws ReflectiveOperationException {
        if (instance == null) {
            instance = constructor.newInstance();
        }
        return instance;
    }

    /** No stack trace is logged, since an exception's text often repeats that of a message. */
    private ActionFailure failure(Throwable thrown) {
        boolean wraps = thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError;
        if (wraps && thrown.getCause() != null) {
            return failure(thrown.getCause());
        }
        String place = Stream.of(thrown.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith(className))
                .findFirst()
                .map(frame -> " at %s:%d".formatted(frame.getFileName(), frame.getLineNumber()))
                .orElse("");
        String text = thrown.getMessage() == null ? "" : ": " + Quoted.of(thrown.getMessage());
        return new ActionFailure("It threw %s%s%s.".formatted(thrown.getClass().getName(), place, text));
    }

    private static URL locate(Section rule, Path path) {
        if (!Files.exists(path)) {
            throw rule.error(
                    "class-path", Quoted.of(path.toString()) + " is not there. List each jar or folder of classes.");
        }
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException bad) {
            throw rule.error("class-path", Quoted.of(path.toString()) + " is not a file.");
        }
    }

    private static Constructor<? extends TriggerHandler> findConstructor(
            Section rule, String name, ClassLoader loader) {
        try {
            Class<? extends TriggerHandler> type =
                    Class.forName(name, false, loader).asSubclass(TriggerHandler.class);
            if (!Modifier.isPublic(type.getModifiers()) || Modifier.isAbstract(type.getModifiers())) {
                throw rule.error("handler", "The class must be public, and not abstract.");
            }
            return type.getConstructor();
        } catch (ClassNotFoundException missing) {
            throw rule.error(
                    "handler", "There is no class %s. Name its jar in 'class-path'.".formatted(Quoted.of(name)));
        } catch (ClassCastException other) {
            throw rule.error("handler", "The class does not implement %s.".formatted(TriggerHandler.class.getName()));
        } catch (NoSuchMethodException none) {
            throw rule.error("handler", "The class needs a public constructor that takes nothing.");
        } catch (LinkageError broken) {
            throw rule.error("handler", "The class cannot be loaded: %s.".formatted(broken));
        }
    }
}
