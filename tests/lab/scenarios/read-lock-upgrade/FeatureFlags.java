package org.example.flags;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import lab.Lab;
import lab.Noise;
import lab.Web;

/** A refresher asks for the write lock while it holds the read lock. */
public final class FeatureFlags {
    private FeatureFlags() { }

    public static void main(String[] args) throws Exception {
        Noise.typical();
        ReadWriteLock lock = new ReentrantReadWriteLock();
        Map<String, Boolean> flags = new HashMap<>();
        new Thread(() -> refreshIfStale(lock, flags), "flag-refresher").start();
        Lab.await(((ReentrantReadWriteLock) lock)::hasQueuedThreads);
        int port = Web.answer("web-%d", 16, path -> isEnabled(lock, flags));
        Lab.httpLoad(port, "/", 10, 10);
        Lab.awaitThreads(10, "isEnabled");
        Lab.ready();
    }

    static boolean isEnabled(ReadWriteLock lock, Map<String, Boolean> flags) {
        lock.readLock().lock();
        try {
            return flags.containsKey("checkout");
        } finally {
            lock.readLock().unlock();
        }
    }

    static void refreshIfStale(ReadWriteLock lock, Map<String, Boolean> flags) {
        lock.readLock().lock();
        try {
            lock.writeLock().lock();
            flags.put("checkout", true);
            lock.writeLock().unlock();
        } finally {
            lock.readLock().unlock();
        }
    }
}
