package lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The harmless background threads that real services have. */
public final class Noise {
    private Noise() { }

    /** One of each kind, under ordinary names. */
    public static void typical() throws IOException {
        idlePool("async-task-%d", 4);
        timer("session-expiry");
        listener("admin-listener");
        heartbeat("registry-heartbeat-%d");
        poller("spool-scanner");
        fileWatcher("config-watcher");
    }

    public static void idlePool(String threadFormat, int threads) {
        ((ThreadPoolExecutor) Executors.newFixedThreadPool(threads, Lab.named(threadFormat))).prestartAllCoreThreads();
    }

    /** A thread that computes for two minutes, and that nobody waits for. */
    public static void busyJob(String name) {
        new Thread(() -> {
            double[] weights = new double[4096];
            long end = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
            while (System.nanoTime() < end) {
                refit(weights);
            }
        }, name).start();
    }

    private static void refit(double[] weights) {
        for (int i = 1; i < weights.length; i++) {
            weights[i] = Math.sqrt(weights[i - 1] + i) * Math.cos(i);
        }
    }

    public static void timer(String name) {
        new Timer(name).schedule(new TimerTask() {
            @Override
            public void run() {
                Thread.yield();
            }
        }, 1000, 5000);
    }

    /** Accepts on a port that nobody calls. */
    public static void listener(String name) throws IOException {
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        repeat(name, () -> server.accept().close());
    }

    /** Makes a quick remote call every two seconds. */
    public static void heartbeat(String threadFormat) {
        Connection registry = new Connection(Lab.peer());
        Executors.newSingleThreadScheduledExecutor(Lab.named(threadFormat))
                .scheduleWithFixedDelay(() -> registry.call("DELAY 2"), 0, 2, TimeUnit.SECONDS);
    }

    /** Sleeps between looks at a folder. */
    public static void poller(String name) {
        repeat(name, () -> {
            Files.deleteIfExists(Paths.get("spool.trigger"));
            Thread.sleep(1500);
        });
    }

    public static void fileWatcher(String name) throws IOException {
        WatchService watcher = FileSystems.getDefault().newWatchService();
        Files.createDirectories(Paths.get("conf")).register(watcher, StandardWatchEventKinds.ENTRY_MODIFY);
        repeat(name, () -> watcher.take().reset());
    }

    /** Stays in a socket read for notifications that never come. */
    public static void subscriber(String name) {
        Connection topic = new Connection(Lab.peer());
        topic.write("FEED 600000\n");
        repeat(name, () -> {
            if (topic.readLine() == null) {
                throw new IOException("subscription closed");
            }
        });
    }

    private static void repeat(String name, Step step) {
        new Thread(() -> {
            try {
                while (true) {
                    step.run();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }, name).start();
    }

    private interface Step {
        void run() throws IOException, InterruptedException;
    }
}
