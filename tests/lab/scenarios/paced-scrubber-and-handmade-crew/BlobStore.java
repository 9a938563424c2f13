package org.example.blobs;

import lab.Lab;
import lab.Noise;
import lab.Web;
import org.example.blobs.scrub.Pacer;
import org.example.blobs.scrub.Scrubber;
import org.example.blobs.util.Crew;
import org.example.blobs.write.BlobWriter;
import org.example.blobs.write.ReplicaLink;

/** Replicates blobs and verifies them in the background. */
public final class BlobStore {
    private BlobStore() { }

    public static void main(String[] args) throws Exception  {
        Crew crew = new Crew();
        crew.hire("replicator-", 12);
        int port = Web.answer("blob-io-%d", 16, new BlobWriter(crew, new ReplicaLink())::store);
        new Thread(new Scrubber(new Pacer()), "volume-scrubber").start();
        Noise.subscriber("ring-watch");
        Noise.poller("tombstone-sweep");
        Lab.httpLoad(port, "/a81f", 9, 150);
        Lab.pause(3000);
        Lab.ready();
    }
}
