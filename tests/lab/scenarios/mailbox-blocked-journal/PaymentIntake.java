package org.example.payments;

import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import lab.Lab;
import lab.Mailbox;
import lab.Noise;
import lab.Web;

/** The journal is a pipe that nobody reads. */
public final class PaymentIntake {
    private PaymentIntake() { }

    public static void main(String[] args) throws Exception {
        Noise.typical();
        Mailbox outbox = new Mailbox();
        ExecutorService senders = Executors.newCachedThreadPool(Lab.named("journal-writer-%d"));
        for (int i = 0; i < 1; i++) {
            senders.submit(() -> deliverAll(outbox));
        }
        int port = Web.answer("payment-%d", 16, path -> outbox.deposit("payment"));
        Lab.httpLoad(port, "/", 12, 10);
        Lab.awaitThreads(12, "Mailbox.deposit");
        Lab.ready();
    }

    static Void deliverAll(Mailbox outbox) throws Exception {
        Path pipe = Paths.get("journal.fifo");
        new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor();
        try (RandomAccessFile journal = new RandomAccessFile(pipe.toFile(), "rw")) {
            while (true) {
                journal.write(Arrays.copyOf(outbox.collect().getBytes(StandardCharsets.UTF_8), 16384));
            }
        }
    }
}
