package dev.lanner.benchmark.row;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogueTest {
    @Test
    void aRowTakesTheWorkOfTheOneThatItIsLikeButNotItsGoal() {
        var catalogue = new Catalogue("""
                [base]
                batch  batch=100 body=10 goal=5
                [more]
                large  like=batch body=4096 express  # A note.
                """);

        Row large = catalogue.named("large");

        assertThat(large).hasToString("express=true batch=100 body=4096 name=large group=more");
        assertThat(Row.parse(large.toString())).hasToString(large.toString());
        assertThat(catalogue.noteOn(large)).isEqualTo("A note.");
    }

    @Test
    void rowsAreChosenByNameGroupOrPatternAndKeepTheirOrder() throws IOException {
        assertThat(Catalogue.standard().matching(List.of("tls", "body-4*", "express")))
                .extracting(Row::name)
                .containsExactly("express", "body-4k", "body-4m", "durable-1-tls", "tx-batch-tls", "express-tls");
    }

    @Test
    void aMistakeIsNamed() {
        assertThatThrownBy(() -> new Catalogue("a bodies=1")).hasMessageStartingWith("There is no setting 'bodies'.");
        assertThatThrownBy(() -> new Catalogue("a body=4k")).hasMessage("'body' must be a whole number, but was '4k'.");
        assertThatThrownBy(() -> new Catalogue("a type=xml")).hasMessageStartingWith("'type' must be bytes or one of");
        assertThatThrownBy(() -> new Catalogue("a ten-times=b")).hasMessage("There is no row 'b'.");
        assertThatThrownBy(() -> new Catalogue("a\na")).hasMessage("There are two rows named 'a'.");
        assertThatThrownBy(() -> new Catalogue("a").matching(List.of("b")))
                .hasMessageStartingWith("No row or group matches 'b'.");
    }
}
