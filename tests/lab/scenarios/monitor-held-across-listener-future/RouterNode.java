package org.example.cluster;

import lab.Jetty;
import lab.Lab;
import lab.Noise;
import org.example.cluster.events.TopologyEvents;
import org.example.cluster.membership.GossipReceiver;
import org.example.cluster.membership.MemberDirectory;
import org.example.cluster.shards.KeyLocator;
import org.example.cluster.shards.ShardBalancer;

/** Routes keys to the members of a cluster. */
public final class RouterNode {
    private RouterNode() { }

    public static void main(String[] args) throws Exception  {
        TopologyEvents events = new TopologyEvents();
        MemberDirectory directory = new MemberDirectory(events);
        events.subscribe(new ShardBalancer(directory)::rebalance);
        int port = Jetty.serve("router", 24, new KeyLocator(directory)::ownerOf);
        Noise.typical();
        new Thread(new GossipReceiver(directory), "gossip-receiver").start();
        Lab.awaitThreads(1, "snapshot");
        Lab.httpLoad(port, "/user-17", 12, 100);
        Lab.awaitThreads(12, "ownerOf");
        Lab.ready();
    }
}
