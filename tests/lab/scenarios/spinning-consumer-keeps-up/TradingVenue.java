package org.example.venue;

import com.conversantmedia.util.concurrent.DisruptorBlockingQueue;
import com.conversantmedia.util.concurrent.SpinPolicy;
import java.util.concurrent.BlockingQueue;
import lab.Lab;
import lab.Lines;
import lab.Noise;
import org.example.venue.book.MatchingLoop;
import org.example.venue.risk.CreditCheck;
import org.example.venue.session.OrderRouter;

/** Matches orders with low latency. */
public final class TradingVenue {
    private TradingVenue() { }

    public static void main(String[] args) throws Exception  {
        BlockingQueue<String> orders = new DisruptorBlockingQueue<>(1024, SpinPolicy.SPINNING);
        new Thread(new MatchingLoop(orders), "matcher").start();
        int port = Lines.serve("OrderEntry-accept", "oe-session-%d",
                new OrderRouter(new CreditCheck(), orders)::newOrder);
        Noise.heartbeat("drop-copy-%d");
        Lab.lineLoad(port, "BUY", 14, 180);
        Lab.pause(3000);
        Lab.ready();
    }
}
