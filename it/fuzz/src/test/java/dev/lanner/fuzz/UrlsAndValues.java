package dev.lanner.fuzz;

import static dev.lanner.fuzz.Oracles.same;
import static dev.lanner.fuzz.Oracles.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.BranchId;
import dev.lanner.jms.message.AllowedClasses;
import dev.lanner.operations.Notation;
import java.util.List;
import java.util.function.Function;

/** URLs, and the small values that people type: sizes, times, ids, hosts and class patterns. It opens nothing. */
final class UrlsAndValues implements Target {
    private record Form(String example, Function<String, Object> parser, Function<Object, String> printer) {}

    private static final List<Form> FORMS = List.of(
            url("lanner://[::1]:18010/?createQueues=true&clientId=a&timeout=5s&allowedClasses=a.B,c.**"),
            url("lanners://localhost?trust=a&trustPasswordFile=b&certificate=c&key=d&keyPasswordFile=e&pin="
                    + "0f".repeat(32)),
            url("lanner:embedded:data"),
            url("lanner:memory:test"),
            new Form("64 KB", Notation::sizeLimit, bytes -> Notation.sizeText((Long) bytes)),
            new Form("90m", Notation::timeLimit, millis -> Notation.timeText((Long) millis)),
            new Form(Valid.GUID.toString(), Notation::guid, String::valueOf),
            new Form("[fe80::1%eth0]", Notation::host, String::valueOf),
            new Form("131077:00ff:01", BranchId::parse, String::valueOf),
            new Form("Ann@Shop", Account::checkedName, String::valueOf),
            new Form(Valid.ID.toString(), MessageId::inAnySpelling, String::valueOf),
            new Form(Valid.GUID + "\\1", CorrelationId::inAnySpelling, id -> ((CorrelationId) id).text()));

    @Override
    public List<byte[]> seeds() {
        return FORMS.stream()
                .map(form -> Target.chosen(FORMS.indexOf(form), form.example().getBytes(UTF_8)))
                .toList();
    }

    @Override
    public boolean check(byte[] input) {
        Form form = FORMS.get(Target.choice(input, FORMS.size()));
        String text = new String(Target.rest(input), UTF_8);
        Object value =
                unlessRefused(() -> form.parser().apply(text), ErrorCode.INVALID_URL, ErrorCode.INVALID_ARGUMENT);
        if (value != null) {
            same(form.parser().apply(form.printer().apply(value)), value);
        }
        return value != null;
    }

    private static Form url(String example) {
        return new Form(example, UrlsAndValues::addressOf, String::valueOf);
    }

    private static String addressOf(String text) {
        LannerUrl url = LannerUrl.parse(text);
        AllowedClasses.parse(url.allowedClasses());
        return url.address();
    }
}
