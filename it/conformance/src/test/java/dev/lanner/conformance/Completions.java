package dev.lanner.conformance;

import jakarta.jms.CompletionListener;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Records what a completion listener is told: each message's text, or the error code of its failure. */
class Completions implements CompletionListener {
    final List<String> outcomes = Collections.synchronizedList(new ArrayList<>());
    final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    @Override
    public void onCompletion(Message message) {
        Fixture.listener(sent -> note(Fixture.text(sent))).onMessage(message);
    }

    @Override
    public void onException(Message message, Exception failure) {
        note(((JMSException) failure).getErrorCode());
    }

    private void note(String outcome) {
        threads.add(Thread.currentThread());
        outcomes.add(outcome);
    }
}
