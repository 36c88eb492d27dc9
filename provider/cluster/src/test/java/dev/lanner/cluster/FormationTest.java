package dev.lanner.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormationTest {
    private static final String ABC = "a=one,b=two,c=three";
    private static final UUID OURS = new UUID(1, 1);
    private static final UUID THEIRS = new UUID(2, 2);

    @Test
    void firstNameFoundsOnlyOnceEveryMemberAnswers() {
        assertThat(move(empty("a", ABC), empty("b", ABC))).isInstanceOf(Formation.Wait.class);
        assertThat(move(empty("a", ABC), empty("b", ABC), empty("c", ABC))).isInstanceOf(Formation.Found.class);
        assertThat(move(empty("b", ABC), empty("a", ABC), empty("c", ABC))).isInstanceOf(Formation.Wait.class);
    }

    @Test
    void serverWithDataFoundsWhateverItsName() {
        assertThat(move(single("c"), empty("a", ABC), empty("b", ABC))).isInstanceOf(Formation.Found.class);
        assertThat(move(empty("a", ABC), empty("b", ABC), single("c"))).isInstanceOf(Formation.Wait.class);
        assertThatThrownBy(() -> move(single("a"), single("b"))).hasMessageContaining("can start from only one");
    }

    @Test
    void twoThatLostTheirDisksFoundNothingBesideTheThird() {
        assertThat(move(empty("a", ABC), empty("b", ABC), member("c", OURS, false)))
                .isEqualTo(new Formation.Wait("the cluster has no leader"));
    }

    @Test
    void newcomerJoinsOnlyWithTheLeadersListAndNoData() {
        Greeting leader = member("a", OURS, true);

        assertThat(move(empty("b", ABC), leader)).isEqualTo(new Formation.Join(leader));
        assertThat(move(empty("d", ABC + ",d=four"), leader).toString()).contains("lanner cluster add d=four:18012");
        assertThatThrownBy(() -> move(single("b"), leader)).hasMessageContaining("has a single server's data");
        assertThatThrownBy(() -> move(empty("b", "a=one,b=two,x=three"), leader))
                .hasMessageContaining("but the others have a=one:18012,b=two:18012,c=three:18012");
        assertThatThrownBy(() -> move(empty("b", "a=one,b=elsewhere,c=three"), leader))
                .hasMessageContaining("has a member 'b' already, at two:18012");
    }

    @Test
    void oddListOutIsRefusedAndTheOthersWait() {
        String odd = ABC + ",d=four";

        assertThatThrownBy(() -> move(empty("c", "a=one,b=two,c=three:1"), empty("a", ABC), empty("b", ABC)))
                .hasMessageContaining("The folder's data was left alone");
        assertThat(move(empty("a", ABC), empty("b", ABC), empty("c", odd)).toString())
                .contains("c was started with the list");
    }

    @Test
    void memberIsRefusedWithAnotherNameListOrCluster() {
        MemberList list = MemberList.parse(ABC);
        var file = new MemberFile(OURS, "b~1", MemberFile.Standing.VOTING, "hq", list, list);

        assertThatThrownBy(() -> Formation.checkStart(options("c", ABC), file, roll(list)))
                .hasMessageContaining("belongs to the member 'b', not to 'c'");
        assertThatThrownBy(() -> Formation.checkStart(options("b", "a=one,b=two,x=three"), file, roll(list)))
                .hasMessageContaining("this folder's cluster has a=one");
        assertThatThrownBy(() -> Formation.checkStart(
                        options("b", ABC), file, roll(list, member("a", THEIRS, true), member("c", THEIRS, false))))
                .hasMessageContainingAll(OURS.toString(), THEIRS.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"C=Three:18012, A=one ,b=two,", "a = one b=two\r\nc=three", "a=one;b=two;c=three"})
    void listIsTheSameHoweverItIsTyped(String text) {
        assertThat(MemberList.parse(text)).isEqualTo(MemberList.parse(ABC));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a=one,A=two | Two members have the name 'a'",
                "a=one,b=one:18012 | Two members have the address one:18012",
                "one:18012 | NAME=HOST:PORT",
                "a~1=one | letters, digits",
                "a=one:0 | a port from 1 to 65535"
            })
    void badListNamesItsFault(String text, String cause) {
        assertThatThrownBy(() -> MemberList.parse(text)).hasMessageContaining(cause);
    }

    private static Formation.Move move(Greeting own, Greeting... others) {
        return Formation.ofNewcomer(own, roll(own.members().without(own.name()), others));
    }

    private static RollCall roll(MemberList asked, Greeting... answers) {
        var roll = new RollCall(new TreeMap<>(), new TreeMap<>());
        asked.addresses().keySet().forEach(name -> roll.silences().put(name, name + " is down"));
        for (Greeting answer : answers) {
            roll.greetings().put(answer.name(), answer);
            roll.silences().remove(answer.name());
        }
        return roll;
    }

    private static MemberOptions options(String name, String list) {
        return new MemberOptions(name, MemberList.parse(list), Path.of("unused.pem"));
    }

    private static Greeting empty(String name, String list) {
        return new Greeting(name, null, false, false, -1, "", MemberList.parse(list));
    }

    private static Greeting single(String name) {
        return new Greeting(name, null, true, false, -1, "", MemberList.parse(ABC));
    }

    private static Greeting member(String name, UUID cluster, boolean leads) {
        return new Greeting(name, cluster, true, leads, 0, "hq", MemberList.parse(ABC));
    }
}
