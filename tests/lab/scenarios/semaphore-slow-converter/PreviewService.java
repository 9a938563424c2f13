package org.example.previews;

import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import lab.Lab;
import lab.Noise;
import lab.Web;

/** A converter process takes 3.3 s. */
public final class PreviewService {
    private PreviewService() { }

    public static void main(String[] args) throws Exception {
        Noise.typical();
        Executors.newSingleThreadExecutor(Lab.named("nightly-%d")).submit(() -> rankDocuments(40_000_000_000L));
        Semaphore slots = new Semaphore(2, true);
        int port = Web.answer("preview-%d", 20, path -> render(slots));
        Lab.httpLoad(port, "/", 14, 10);
        Lab.awaitThreads(12, "Semaphore.acquire");
        Lab.ready();
    }

    static int render(Semaphore slots) throws IOException, InterruptedException {
        slots.acquire();
        try {
            return new ProcessBuilder("sleep", "3.3").start().waitFor();
        } finally {
            slots.release();
        }
    }

    static double rankDocuments(long rounds) {
        double total = 0;
        for (long i = 1; i < rounds; i++) {
            total += i % 7 * 0.5 / i;
        }
        return total;
    }
}
