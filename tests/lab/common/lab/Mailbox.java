package lab;

import java.util.ArrayDeque;
import java.util.Deque;

/** A hand-written bounded queue, whose producers and consumers wait on one monitor. */
public final class Mailbox {
    private final Deque<String> items = new ArrayDeque<>();

    public synchronized int deposit(String item) throws InterruptedException {
        while (items.size() >= 16) {
            wait();
        }
        items.add(item);
        notifyAll();
        return items.size();
    }

    public synchronized String collect() throws InterruptedException {
        while (items.isEmpty()) {
            wait();
        }
        notifyAll();
        return items.remove();
    }
}
