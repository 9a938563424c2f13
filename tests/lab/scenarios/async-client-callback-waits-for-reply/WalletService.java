package org.example.wallet;

import lab.Lab;
import lab.Noise;
import lab.Web;
import org.apache.http.impl.nio.client.CloseableHttpAsyncClient;
import org.apache.http.impl.nio.client.HttpAsyncClients;
import org.apache.http.impl.nio.reactor.IOReactorConfig;
import org.example.wallet.acquirer.AcquirerClient;
import org.example.wallet.acquirer.ReceiptFetcher;
import org.example.wallet.payment.Checkout;

/** Authorises payments with an acquirer. */
public final class WalletService {
    private WalletService() { }

    public static void main(String[] args) throws Exception  {
        CloseableHttpAsyncClient http = HttpAsyncClients.custom().setMaxConnPerRoute(40).setMaxConnTotal(40)
                .setDefaultIOReactorConfig(IOReactorConfig.custom().setIoThreadCount(1).build()).build();
        http.start();
        Checkout checkout = new Checkout(new AcquirerClient(http, new ReceiptFetcher(http)));
        int port = Web.answer("wallet-api-%d", 16, checkout::pay);
        Noise.typical();
        Lab.httpLoad(port, "/order-9", 10, 200);
        Lab.awaitThreads(10, "Checkout.pay");
        Lab.awaitThreads(1, "ReceiptFetcher.download");
        Lab.ready();
    }
}
