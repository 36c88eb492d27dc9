package dev.lanner.manager.engine;

import static dev.lanner.manager.engine.Users.assertDenied;
import static dev.lanner.manager.engine.Users.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.Admission;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.MemberStatus;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.Membership.Kind;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TopicTest {
    private static final String NEWS = "topic:news";

    private final Rig rig = new Rig();
    private final WireClient sender = rig.client().create(NEWS);
    private final WireClient client = rig.client();

    @Test
    void eachSubscriptionGetsWhatItSelectsFromItsStartOn() {
        sender.send(NEWS, Letter.of("early"));
        WireClient.Reader all = subscribe(Kind.PLAIN, "", "");
        WireClient.Reader red = subscribe(Kind.DURABLE, "red", "colour = 'red'");
        WireClient.Reader foreign = client.reader(NEWS, "", false, new Membership(Kind.PLAIN, "", "", "me"));
        sender.send(NEWS, Letter.of(1).with("colour", "red"), Letter.of(2).express());
        sender.publisher = "me";
        sender.sendAll(NEWS, Stream.of(Letter.of(3)));
        assertThat(all.drain()).containsExactly("1", "2", "3");
        assertThat(red.drain()).containsExactly("1");
        assertThat(foreign.drain()).containsExactly("1", "2");
    }

    @Test
    void aTransactionThatNobodyHearsCommitsAgainAndAgain() {
        sender.sendAll(NEWS, Stream.of(Letter.of(1), Letter.of(2).sized(600_000)));
        subscribe(Kind.DURABLE, "a", "");
        sender.sendAll(NEWS, Stream.of(Letter.of(3)));
        assertThat(sender.texts("subscription:a")).containsExactly("3");
    }

    @Test
    void aBodyIsStoredOnceAndOutlivesEachCopyButTheLast() {
        IntStream.range(0, 40)
                .forEach(each -> subscribe(Kind.DURABLE, "s" + each, "").close());
        long before = rig.disk.bytesWritten();
        sender.send(NEWS, Letter.of("large").sized(1_000_000));
        assertThat(rig.disk.bytesWritten() - before).isBetween(1_000_000L, 10_000_000L);
        IntStream.range(1, 40).forEach(each -> client.call(new QueueOperation.DropSubscription("", "s" + each)));
        rig.tick();
        rig.crashAndRestart();
        client.reconnect();
        QueuedMessage last = subscribe(Kind.DURABLE, "s0", "").next();
        assertThat(Letter.textOf(last)).isEqualTo("large");
        assertThat(client.call(new MessageOperation.FetchPart(last.ref(), 3))).isInstanceOf(Response.Part.class);
    }

    @Test
    void aSubscriptionThatEndsBeforeTheCommitSpoilsNothing() {
        WireClient.Reader leaving = subscribe(Kind.PLAIN, "", "");
        subscribe(Kind.DURABLE, "a", "").close();
        subscribe(Kind.DURABLE, "b", "").close();
        sender.take(1, BranchStep.START);
        sender.post(NEWS, Letter.of(1), true);
        leaving.close();
        sender.take(1, BranchStep.END, BranchStep.PREPARE);
        client.call(new QueueOperation.DropSubscription("", "b"));
        rig.crashAndRestart();
        sender.reconnect();
        sender.take(1, BranchStep.COMMIT);
        rig.restart();
        sender.reconnect();
        assertThat(sender.texts("subscription:a")).containsExactly("1");
        assertThat(sender.texts("system$;deadletter")).isEmpty();
    }

    @Test
    void aPlainSubscriptionWaitsAMinuteForALostConsumer() {
        subscribe(Kind.PLAIN, "", "");
        rig.flush();
        rig.crashAndRestart();
        sender.reconnect();
        sender.send(NEWS, Letter.of("meanwhile"));
        client.reconnect();
        assertThat(subscribe(Kind.PLAIN, "", "").drain()).containsExactly("meanwhile");
        client.die();
        rig.advance(61_000);
        rig.tick();
        assertThat(members()).isEmpty();
    }

    @Test
    void aSharedSubscriptionEndsWithItsLastConsumer() {
        WireClient.Reader first = subscribe(Kind.SHARED, "a", "");
        WireClient.Reader second = subscribe(Kind.SHARED, "a", "");
        sender.send(NEWS, Letter.of(1), Letter.of(2));
        assertThat(first.nextText()).isEqualTo("1");
        first.close();
        assertThat(second.drain()).containsExactly("2");
        second.close();
        client.rollback();
        assertThat(members()).isEmpty();
        assertThat(sender.texts("system$;deadletter")).isEmpty();
    }

    @Test
    void onlyAnIdleDurableSubscriptionIsReplacedOrDropped() {
        WireClient.Reader reader = subscribe(Kind.DURABLE, "a", "");
        sender.send(NEWS, Letter.of(1), Letter.of(2));
        assertRefused(ErrorCode.SUBSCRIPTION_IN_USE, () -> subscribe(Kind.DURABLE, "a", ""));
        assertRefused(ErrorCode.SUBSCRIPTION_IN_USE, () -> subscribe(Kind.DURABLE, "a", "x = 1"));
        reader.next();
        reader.close();
        assertRefused(ErrorCode.SUBSCRIPTION_IN_USE, () -> client.call(new QueueOperation.DropSubscription("", "a")));
        client.commit();
        assertRefused(ErrorCode.SUBSCRIPTION_IN_USE, () -> subscribe(Kind.SHARED_DURABLE, "a", ""));
        assertThat(subscribe(Kind.DURABLE, "A", "").drain()).isEmpty();
        assertThat(sender.texts("subscription:a")).containsExactly("2");
        assertThat(subscribe(Kind.DURABLE, "a", "x IS NULL").drain()).isEmpty();
        assertRefused(
                ErrorCode.SUBSCRIPTION_NOT_FOUND, () -> client.call(new QueueOperation.DropSubscription("other", "a")));
    }

    @Test
    void atTheQuotaADurableSubscriberStopsSendersAndAPlainOneIsEnded() {
        WireClient.Reader stalled = subscribe(Kind.PLAIN, "", "");
        subscribe(Kind.DURABLE, "big", "big IS NOT NULL");
        sender.call(new QueueOperation.SetQueue(
                NEWS, 0, QueueSettings.DEFAULT, QueueProperties.DEFAULT.withQuotaBytes(1_000)));
        sender.send(
                NEWS, Letter.of(1).sized(600).with("big", true), Letter.of(2).sized(600), Letter.of(3));
        assertThat(stalled.cancelled).isEqualTo(ErrorCode.QUEUE_DELETED);
        assertRefused(
                ErrorCode.QUOTA_EXCEEDED,
                () -> sender.send(NEWS, Letter.of(4).sized(600).with("big", true)));
        assertThat(members())
                .singleElement()
                .satisfies(member -> assertThat(member.queue().messages()).isEqualTo(1));
    }

    @Test
    void aListOfNamesReachesEachQueueOnceOrNone() {
        sender.create("a").create("b", QueueProperties.DEFAULT.withKind(QueueProperties.Kind.TRANSACTIONAL));
        sender.call(new QueueOperation.SetMember(NEWS, "a", true));
        sender.call(new QueueOperation.SetMember(NEWS, "b", true));
        String list = sender.status(NEWS).formatName();
        assertThat(list).startsWith("DL=");
        sender.send("FormatName:DIRECT=OS:.\\private$\\a," + list, Letter.of(1).express());
        assertRefused(
                ErrorCode.QUEUE_NOT_FOUND, () -> sender.send(list + ",DIRECT=OS:.\\private$\\missing", Letter.of(2)));
        sender.call(new QueueOperation.DeleteQueue(NEWS));
        rig.crashAndRestart();
        sender.reconnect();
        assertThat(sender.texts("a")).containsExactly("1");
        assertThat(sender.texts("b")).containsExactly("1");
    }

    @Test
    void aSubscriptionIsItsCreatorsAndNoWayAroundTheTopic() {
        var users = new Users(rig);
        WireClient ann = users.add("ann");
        WireClient bob = users.add("bob");
        var membership = new Membership(Kind.SHARED_DURABLE, "", "a", "");
        assertDenied(() -> ann.reader(NEWS, "", false, membership));
        users.allow(Account.EVERYONE, NEWS, Right.RECEIVE);
        WireClient.Reader reader = ann.reader(NEWS, "", false, membership);
        assertDenied(() -> bob.reader(NEWS, "", false, membership));
        assertDenied(() -> bob.reader(NEWS, "x = 1", false, membership));
        assertRefused(ErrorCode.SUBSCRIPTION_NOT_FOUND, () -> bob.call(new QueueOperation.DropSubscription("", "a")));
        assertRefused(ErrorCode.UNSUPPORTED_NAME, () -> ann.send("subscription:a", Letter.of(1)));
        users.deny("ann", NEWS, Right.RECEIVE);
        assertThat(reader.cancelled).isEqualTo(ErrorCode.ACCESS_DENIED);
        assertDenied(() -> ann.texts("subscription:a"));
    }

    @Test
    void aSubscriberCannotShutSendersOutThroughItsSubscriptionsSettings() {
        var users = new Users(rig);
        WireClient ann = users.add("ann");
        users.allow("ann", NEWS, Right.RECEIVE);
        ann.reader(NEWS, "", false, new Membership(Kind.DURABLE, "", "a", ""));
        var full = new QueueOperation.SetQueue(
                "subscription:a", 0, QueueSettings.DEFAULT, QueueProperties.DEFAULT.withQuotaBytes(1));
        assertDenied(() -> ann.call(full));
        sender.send(NEWS, Letter.of(1));
        users.allow("ann", NEWS, Right.PROPERTIES);
        ann.call(full);
        assertRefused(ErrorCode.QUOTA_EXCEEDED, () -> sender.send(NEWS, Letter.of(2)));
    }

    @Test
    void aPatternForQueuesDoesNotReachIntoTopicsAndSubscriptions() {
        var users = new Users(rig);
        WireClient ann = users.add("ann");
        subscribe(Kind.DURABLE, "a", "").close();
        users.allow("ann", "topic*", Right.SEND);
        users.allow("ann", "subscription*", Right.DELETE);
        sender.create("topical");
        ann.send("topical", Letter.of(1));
        assertDenied(() -> ann.send(NEWS, Letter.of(2)));
        assertDenied(() -> ann.call(new QueueOperation.DeleteQueue("subscription:a")));
        users.allow("ann", "topic:*", Right.SEND);
        ann.send(NEWS, Letter.of(3));
        assertThat(sender.texts("subscription:a")).containsExactly("3");
    }

    @Test
    void aRefusalDoesNotNameAMemberThatTheSenderMayNotSee() {
        var users = new Users(rig);
        WireClient ann = users.add("ann");
        users.allow("ann", NEWS, Right.SEND);
        sender.create("secret.full", QueueProperties.DEFAULT.withQuotaBytes(1));
        sender.call(new QueueOperation.SetMember(NEWS, "secret.full", true));
        assertScreened(ErrorCode.QUOTA_EXCEEDED, () -> ann.send(NEWS, Letter.of(1)));
        assertScreened(ErrorCode.QUOTA_EXCEEDED, () -> ann.sendAll(NEWS, Stream.of(Letter.of(2))));
        assertThatThrownBy(() -> users.admin.send(NEWS, Letter.of(3))).hasMessageContaining("secret.full");

        ann.post(NEWS, Letter.of(4), true);
        sender.call(new QueueOperation.DeleteQueue("secret.full"));
        assertScreened(ErrorCode.QUEUE_DELETED, ann::commit);

        sender.create("secret.sealed", QueueProperties.DEFAULT.withAdmission(new Admission(false, true)));
        sender.call(new QueueOperation.SetMember(NEWS, "secret.sealed", true));
        assertScreened(ErrorCode.ACCESS_DENIED, () -> ann.send(NEWS, Letter.of(5)));
    }

    @Test
    void theAuditLogCountsTheMessagesThatGoWithATopic() {
        WireClient admin = new Users(rig).admin;
        subscribe(Kind.DURABLE, "a", "").close();
        sender.send(NEWS, Letter.of(1), Letter.of(2));
        admin.call(new QueueOperation.DeleteQueue(NEWS));
        assertThat(rig.audit).last().asString().startsWith("queue-deleted").endsWith("messages='2'");
    }

    private static void assertScreened(ErrorCode code, Runnable send) {
        assertThatThrownBy(send::run).hasMessageContaining(code.toString()).hasMessageNotContaining("secret");
    }

    @Test
    void aQueueInTwoTopicsLeavesEachByItself() {
        List<String> topics = List.of(NEWS, "topic:sport");
        sender.create("topic:sport").create("q");
        topics.forEach(topic -> sender.call(new QueueOperation.SetMember(topic, "q", true)));

        for (String left : topics) {
            sender.call(new QueueOperation.SetMember(left, "q", false));
            topics.forEach(topic -> sender.send(topic, Letter.of(topic)));
        }

        assertThat(sender.texts("q")).containsExactly("topic:sport");
    }

    @Test
    void aConsumerThatIsOverTheLimitReplacesNothing() {
        subscribe(Kind.DURABLE, "a", "").close();
        sender.send(NEWS, Letter.of(1));
        rig.limits = new Limits(10, 1, 1_000);
        rig.restart();
        client.reconnect();
        subscribe(Kind.PLAIN, "", "");
        assertRefused(ErrorCode.LIMIT_EXCEEDED, () -> subscribe(Kind.DURABLE, "a", "x = 1"));
        assertThat(client.texts("subscription:a")).containsExactly("1");
    }

    private WireClient.Reader subscribe(Kind kind, String name, String selector) {
        return client.reader(NEWS, selector, false, new Membership(kind, "", name, ""));
    }

    private List<MemberStatus> members() {
        return ((Response.Members) sender.call(new QueueOperation.ListMembers(NEWS, 0))).members();
    }
}
