package org.example.travel;

import java.util.concurrent.Executor;
import lab.Jetty;
import lab.Lab;
import lab.Noise;
import org.example.travel.search.OfferCollector;
import org.example.travel.search.TripSearch;
import org.example.travel.supplier.SupplierClient;
import org.jboss.threads.EnhancedQueueExecutor;

/** Searches several hotels for each request. */
public final class TravelPortal {
    private TravelPortal() { }

    public static void main(String[] args) throws Exception  {
        Executor pool = new EnhancedQueueExecutor.Builder().setCorePoolSize(8).setMaximumPoolSize(8)
                .setThreadFactory(Lab.named("EE-managed-%d")).build();
        TripSearch search = new TripSearch(new OfferCollector(pool, new SupplierClient(Lab.peerUrl(2600), 2)));
        int port = Jetty.serve("portal", 24, search::byDestination);
        Noise.subscriber("fare-alerts");
        Noise.timer("Timer-0");
        Lab.httpLoad(port, "/lisbon", 12, 200);
        Lab.awaitThreads(12, "gather");
        Lab.awaitThreads(2, "HttpConnection.readLine");
        Lab.ready();
    }
}
