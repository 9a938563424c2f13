package org.example.news;

import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import lab.Lab;
import lab.Noise;
import lab.Web;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** No fault is injected. */
public final class NewsFeed {
    private NewsFeed() { }

    public static void main(String[] args) throws Exception {
        Noise.typical();
        OkHttpClient client = new OkHttpClient.Builder().readTimeout(2, TimeUnit.MINUTES).build();
        Executors.newSingleThreadExecutor(Lab.named("nightly-%d")).submit(() -> trainRanking(40_000_000_000L));
        Noise.subscriber("cache-invalidation");
        int port = Web.answer("feed-%d", 48, path -> headlines(client));
        Lab.httpLoad(port, "/", 3, 10);
        Lab.await(() -> client.connectionPool().idleConnectionCount() >= 1);
        Lab.ready();
    }

    static String headlines(OkHttpClient client) throws IOException {
        try (Response response = client.newCall(new Request.Builder().url(Lab.peerUrl(50)).build()).execute()) {
            return response.body().string();
        }
    }

    static double trainRanking(long rounds) {
        double total = 0;
        for (long i = 1; i < rounds; i++) {
            total += i % 7 * 0.5 / i;
        }
        return total;
    }
}
