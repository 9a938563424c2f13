package org.example.flags;

import lab.Jetty;
import lab.Lab;
import lab.Noise;
import org.example.flags.http.FlagRoutes;
import org.example.flags.targeting.SegmentClient;
import org.example.flags.watch.ChangeFeed;
import org.example.flags.watch.LongPollResource;

/** Evaluates feature flags and tells clients of changes. */
public final class FlagService {
    private FlagService() { }

    public static void main(String[] args) throws Exception  {
        FlagRoutes routes = new FlagRoutes(new LongPollResource(new ChangeFeed()), new SegmentClient());
        int port = Jetty.serve("flags", 48, routes::select);
        Noise.typical();
        Lab.httpLoad(port, "/watch", 14, 100);
        Lab.httpLoad(port, "/dark-mode", 8, 150);
        Lab.awaitThreads(14, "awaitChange");
        Lab.pause(3000);
        Lab.ready();
    }
}
