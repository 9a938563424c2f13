package org.example.news;

import EDU.oswego.cs.dl.util.concurrent.LinkedQueue;
import EDU.oswego.cs.dl.util.concurrent.PooledExecutor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import lab.Lab;
import lab.Web;
import org.apache.http.impl.nio.client.CloseableHttpAsyncClient;
import org.apache.http.impl.nio.client.HttpAsyncClients;
import org.example.news.articles.ArticleAssembler;
import org.example.news.articles.ContentClient;
import org.example.news.wire.WireFollower;

/** Builds pages from a content service and follows news wires. */
public final class NewsSite {
    private NewsSite() { }

    public static void main(String[] args) throws Exception  {
        CloseableHttpAsyncClient http = HttpAsyncClients.custom().setMaxConnPerRoute(20).setMaxConnTotal(20).build();
        http.start();
        PooledExecutor counters = new PooledExecutor(new LinkedQueue(), 6);
        counters.setMinimumPoolSize(6);
        counters.createThreads(6);
        int port = Web.answer("site-exec-%d", 20, new ArticleAssembler(new ContentClient(http), counters)::assemble);
        List<Thread> wires = new ArrayList<>();
        for (String desk : Arrays.asList("world", "sport", "markets", "weather")) {
            Thread wire = new Thread(new WireFollower(), "wire-" + desk);
            wire.start();
            wires.add(wire);
        }
        Lab.httpLoad(port, "/lead", 10, 160);
        Lab.pause(4000);
        Lab.ready();
        wires.get(0).join();
    }
}
