package org.example.gateway;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import lab.Lab;
import lab.Noise;
import lab.Web;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** The identity service has stalled during a shared cache load. */
public final class ApiGateway {
    private ApiGateway() { }

    public static void main(String[] args) throws Exception {
        Noise.typical();
        OkHttpClient client = new OkHttpClient.Builder().readTimeout(2, TimeUnit.MINUTES).build();
        Cache<String, String> tokens = CacheBuilder.newBuilder().build();
        int port = Web.answer("gateway-%d", 24, path -> tokens.get("billing", () -> requestToken(client)));
        Lab.httpLoad(port, "/", 14, 20);
        Lab.awaitThreads(13, "waitForLoadingValue");
        Lab.awaitThreads(1, "readResponseHeaders");
        Lab.ready();
    }

    static String requestToken(OkHttpClient client) throws IOException {
        try (Response response = client.newCall(new Request.Builder().url(Lab.peerUrl(90000)).build()).execute()) {
            return response.body().string();
        }
    }
}
