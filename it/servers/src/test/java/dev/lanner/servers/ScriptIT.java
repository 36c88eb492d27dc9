package dev.lanner.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptIT {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --defualt                          | no option '--defualt'
            --url tcp://localhost              | lanner://HOST[:PORT]
            --url lanner://${env.HOST}         | cannot hold ${
            --port 70000                       | from 1 to 65535
            --url lanner://localhost --port 99 | --port is for an embedded queue manager
            --queue a,b                        | --queue takes letters
            --set Password=hunter2             | put the password in a file
            --rar absent.rar                   | absent.rar
            """)
    void refusesBadOptionsAndChangesNothing(String options, String explanation) throws IOException {
        try (AppServer server = AppServer.install(SharedServer.KIND, SharedServer.folder("untouched"))) {
            String before = Files.readString(server.configuration());

            Child.Result result = server.setUp(options.split(" "));

            assertThat(result.exitCode()).isEqualTo(2);
            assertThat(result.output())
                    .contains(explanation, "Nothing was changed.")
                    .doesNotContain("hunter2");
            assertThat(server.configuration()).hasContent(before);
        }
    }
}
