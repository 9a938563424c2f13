package org.example.sms;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import lab.Connection;
import lab.Lab;
import lab.Mailbox;
import lab.Noise;
import lab.Web;

/** No fault is injected. */
public final class SmsRelay {
    private SmsRelay() { }

    public static void main(String[] args) throws Exception {
        Noise.typical();
        Mailbox outbox = new Mailbox();
        ExecutorService senders = Executors.newCachedThreadPool(Lab.named("sms-sender-%d"));
        for (int i = 0; i < 8; i++) {
            senders.submit(() -> deliverAll(outbox));
        }
        int port = Web.answer("intake-%d", 12, path -> outbox.deposit("text"));
        Lab.httpLoad(port, "/", 4, 75);
        Lab.awaitThreads(1, "Connection.call");
        Lab.ready();
    }

    static Void deliverAll(Mailbox outbox) throws Exception {
        Connection carrier = new Connection(Lab.peer());
        while (true) {
            carrier.call("DELAY 30 " + outbox.collect());
        }
    }
}
