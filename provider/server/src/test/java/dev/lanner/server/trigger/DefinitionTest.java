package dev.lanner.server.trigger;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.operations.Section;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DefinitionTest extends Bench {
    private static final String TRIGGER =
            "[[trigger]]\nname = 't'\nqueue = 'orders'\nprocessing = 'peeking'\n[[trigger.rule]]\n";
    private static final CommandLine.Platform WINDOWS = new CommandLine.Platform(true, UTF_8);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            label-contains = 'a'                                  | 5 | A rule has one action
            program = 'x'; url = 'http://h/'                      | 5 | but this has 2
            progam = 'x'                                          | 6 | 'program'
            program = 'x'; lable-contains = 'a'                   | 7 | 'label-contains'
            url = 'http://h/'; arguments = ['a']                  | 7 | not known here
            program = 'x'; selector = 'a = 1) OR (b = 2'          | 7 | Invalid selector
            program = 'x'; priority-equals = 10                   | 7 | 0 to 9
            program = 'x'; body-contains = ''                     | 7 | empty
            program = 'x'; timeout = '0'                          | 7 | from 1ms
            program = 'x'; directory = 'nowhere'                  | 7 | not a folder
            program = './missing'                                 | 6 | not there
            program = '{label}'                                   | 6 | cannot choose the program
            program = 'x'; arguments = ['{lable}']                | 7 | 'label'
            program = 'sh'; arguments = ['-c', 'echo {label}']    | 7 | must be a whole value
            program = 'sh'; arguments = ['-c', '{body}']          | 7 | as a command
            program = 'bash'; arguments = ['{label}']             | 7 | as a command
            program = 'cmd.exe'; arguments = ['/c', 'x', '{id}']  | 7 | as a command
            program = 'pwsh'; arguments = ['-Command', 'x', '{id}'] | 7 | as a command
            program = 'pwsh'; arguments = ['-File', '{label}']    | 7 | as a command
            url = 'http://h/{label}'                              | 6 | never built from a message
            url = 'file:///tmp/x'                                 | 6 | http://host
            url = 'http://me:secret@h/'                           | 6 | Authorization
            url = 'http://h/'; headers = { Host = 'other' }       | 7 | not a header that a rule can set
            url = 'http://h/'; headers = { A = "b\\r\\nC: d" }    | 7 | printable ASCII
            handler = 'no.Such'                                   | 6 | class-path
            handler = 'java.lang.String'                          | 6 | does not implement
            handler = 'x'; class-path = ['missing.jar']           | 7 | not there
            """)
    void badRuleNamesItsLineAndCause(String keys, int line, String cause) {
        assertThatThrownBy(() -> Triggers.read(file(TRIGGER + keys.replace("; ", "\n"))))
                .hasMessageContainingAll("line " + line + ":", cause)
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name = 'u'; queue = 'q'                                                           | 'processing' is missing
            name = 'u'; queue = 'q'; processing = 'peeking'                                   | no rule
            name = 'u'; queue = 'topic:news'                                                  | member queue
            name = 'u'; queue = 'q'; processing = 'peeking'; serialized = true; parallel = 2  | one message at a time
            name = 't'; queue = 'q'; processing = 'peeking'; [[trigger.rule]]; program = 'x'  | at line 1 has this name
            """)
    void badTriggerNamesItsCause(String keys, String cause) {
        Section root = file(TRIGGER + "program = 'x'\n[[trigger]]\n" + keys.replace("; ", "\n"));

        assertThatThrownBy(() -> Triggers.read(root)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'-o', 'pipefail', '-c', '--'", "'-euo', 'pipefail'", "'-c', '+e'"})
    void shellsOptionsAreNotTakenForItsScript(String options) {
        String rule = "program = 'bash'\narguments = [" + options + ", %s'{label}']";

        assertThatThrownBy(() -> Triggers.read(file(TRIGGER + rule.formatted(""))))
                .hasMessageContaining("would run the message's text");
        assertThat(Triggers.read(file(TRIGGER + rule.formatted("'script', ")))).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"run.bat", "C:\\jobs\\Run.CMD", "run.bat. "})
    void windowsBatchFileIsRefused(String program) {
        assertThatThrownBy(() -> new CommandLine(file("program = '" + program + "'"), WINDOWS))
                .hasMessageContaining("through a shell");
    }

    @Test
    void textThatThePlatformWouldChangeIsNotPassed() throws ActionFailure {
        createOrders();
        send(Map.of("label", "größe \"XL\""));
        TriggerDefinition trigger =
                Triggers.read(file(TRIGGER + "program = 'x'")).get(0);
        var firing = new Firing(trigger, contents(ORDERS).get(0), client, session, List.of());
        Section rule = file("program = 'x'\narguments = ['{label}']");

        assertThat(new CommandLine(rule, new CommandLine.Platform(false, UTF_8)).wordsFor(firing))
                .containsExactly("x", "größe \"XL\"");
        assertThatThrownBy(() -> new CommandLine(rule, new CommandLine.Platform(false, US_ASCII)).wordsFor(firing))
                .hasMessageContaining("LANG=C.UTF-8");
        assertThatThrownBy(() -> new CommandLine(rule, WINDOWS).wordsFor(firing))
                .hasMessageContaining("double quote");
    }
}
