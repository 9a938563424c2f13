package org.example.geo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import lab.Lab;
import lab.Noise;
import lab.Web;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Slow remote calls fill the common pool. */
public final class Geocoder {
    private Geocoder() { }

    public static void main(String[] args) throws Exception {
        Noise.typical();
        OkHttpClient client = new OkHttpClient.Builder().readTimeout(2, TimeUnit.MINUTES).build();
        int port = Web.answer("geo-%d", 20, path -> geocode(client));
        Lab.httpLoad(port, "/", 14, 10);
        Lab.awaitThreads(13, "CompletableFuture.join");
        Lab.awaitThreads(3, "readResponseHeaders");
        Lab.ready();
    }

    static String geocode(OkHttpClient client) {
        return CompletableFuture.supplyAsync(() -> {
            try {
                return queryAtlas(client);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }).join();
    }

    static String queryAtlas(OkHttpClient client) throws IOException {
        try (Response response = client.newCall(new Request.Builder().url(Lab.peerUrl(1400)).build()).execute()) {
            return response.body().string();
        }
    }
}
