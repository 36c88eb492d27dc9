package dev.lanner.web;

import static java.util.Objects.requireNonNullElse;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.Quoted;
import dev.lanner.web.call.Refusal;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * The explorer's files, its chart library, and the operator's own pages. They hold no data, so they need no login. Jetty's
 * own handler is not used, because it cannot read from an application server's archives, and trusts the checks on paths that
 * queues' names need switched off.
 */
record StaticFiles(@Nullable Path pages) {
    private static final String EXPLORER = "/dev/lanner/web/explorer";
    private static final String CHARTS_PATH = "/webjars/uplot";
    private static final String CHARTS = "/META-INF/resources/webjars/uplot/1.6.30";
    private static final String PAGES_PATH = "/pages/";

    /** No part starts with a dot, and nothing is encoded, so a path cannot leave its folder or reach a hidden file. */
    private static final Pattern PLAIN_PATH = Pattern.compile("(/[\\w-][\\w.-]{0,99}){0,9}/[\\w-][\\w.-]{0,99}\\.\\w+");

    void serve(Context context) {
        String path = context.path().endsWith("/") ? context.path() + "index.html" : context.path();
        if (pages != null && PAGES_PATH.equals(path + "/")) {
            context.redirect(PAGES_PATH);
            return;
        }
        InputStream content = PLAIN_PATH.matcher(path).matches() ? open(path) : null;
        if (content == null) {
            throw new Refusal(
                    HttpStatus.NOT_FOUND_404,
                    ErrorCode.INVALID_URL,
                    "There is no file %s. The explorer is at /, and the API under /api.".formatted(Quoted.of(path)));
        }
        String type = requireNonNullElse(
                ContentType.mimeTypeByExtension(path.substring(path.lastIndexOf('.') + 1)), ContentType.OCTET_STREAM);
        context.contentType(type.startsWith("text/") ? type + ";charset=utf-8" : type)
                .header("Cache-Control", "no-cache")
                .result(content);
    }

    private @Nullable InputStream open(String path) {
        if (pages != null && path.startsWith(PAGES_PATH)) {
            return openPage(pages, path.substring(PAGES_PATH.length()));
        }
        return StaticFiles.class.getResourceAsStream(
                path.startsWith(CHARTS_PATH + "/") ? CHARTS + path.substring(CHARTS_PATH.length()) : EXPLORER + path);
    }

    private static @Nullable InputStream openPage(Path folder, String name) {
        try {
            Path file = folder.resolve(name).toRealPath();
            return file.startsWith(folder.toRealPath()) && Files.isRegularFile(file)
                    ? Files.newInputStream(file)
                    : null;
        } catch (IOException unreadable) {
            return null;
        }
    }
}
