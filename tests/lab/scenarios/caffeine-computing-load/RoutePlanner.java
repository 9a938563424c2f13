package org.example.routing;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import lab.Lab;
import lab.Noise;
import lab.Web;

/** One cache load computes for minutes. */
public final class RoutePlanner {
    private RoutePlanner() { }

    public static void main(String[] args) throws Exception {
        Noise.typical();
        Cache<String, Double> routes = Caffeine.newBuilder().maximumSize(100).build();
        int port = Web.answer("route-%d", 20, path -> routes.get("depot", key -> solveTour(40_000_000_000L)));
        Lab.httpLoad(port, "/", 12, 10);
        Lab.awaitThreads(12, "ConcurrentHashMap.compute");
        Lab.ready();
    }

    static double solveTour(long rounds) {
        double total = 0;
        for (long i = 1; i < rounds; i++) {
            total += i % 7 * 0.5 / i;
        }
        return total;
    }
}
