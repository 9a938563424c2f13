package org.example.search;

import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import lab.Lab;
import lab.Noise;
import lab.Web;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** No fault is injected. */
public final class TravelSearch {
    private TravelSearch() { }

    public static void main(String[] args) throws Exception {
        Noise.typical();
        OkHttpClient client = new OkHttpClient.Builder().readTimeout(2, TimeUnit.MINUTES).build();
        ExecutorService suppliers = Executors.newFixedThreadPool(24, Lab.named("supplier-call-%d"));
        int port = Web.answer("search-%d", 40, path -> suppliers.submit(() -> askSupplier(client)).get());
        Lab.httpLoad(port, "/", 4, 15);
        Lab.await(() -> ((ThreadPoolExecutor) suppliers).getCompletedTaskCount() > 40);
        Lab.ready();
    }

    static String askSupplier(OkHttpClient client) throws IOException {
        try (Response response = client.newCall(new Request.Builder().url(Lab.peerUrl(60)).build()).execute()) {
            return response.body().string();
        }
    }
}
