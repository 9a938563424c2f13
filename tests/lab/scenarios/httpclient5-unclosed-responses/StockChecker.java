package org.example.stock;

import java.io.IOException;
import lab.Lab;
import lab.Noise;
import lab.Web;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;

/** Responses are never closed. */
public final class StockChecker {
    private StockChecker() { }

    public static void main(String[] args) throws Exception {
        Noise.typical();
        CloseableHttpClient client = HttpClients.createDefault();
        Noise.subscriber("price-updates");
        int port = Web.answer("stock-api-%d", 16, path -> inStock(client));
        Lab.httpLoad(port, "/", 12, 10);
        Lab.awaitThreads(12, "BasicFuture.get");
        Lab.ready();
    }

    static boolean inStock(CloseableHttpClient client) throws IOException {
        return client.executeOpen(null, new HttpGet(Lab.peerUrl(5)), null).getCode() == 200;
    }
}
