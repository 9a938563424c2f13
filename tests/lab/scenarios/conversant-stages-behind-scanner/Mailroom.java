package org.example.mailroom;

import com.conversantmedia.util.concurrent.DisruptorBlockingQueue;
import com.conversantmedia.util.concurrent.SpinPolicy;
import java.util.concurrent.BlockingQueue;
import lab.Lab;
import lab.Noise;
import lab.Web;
import org.example.mailroom.stages.QuarantineCheck;
import org.example.mailroom.stages.RejectionNotifier;
import org.example.mailroom.stages.Unpacker;
import org.example.mailroom.upload.Inbox;

/** Unpacks uploads and scans them for viruses. */
public final class Mailroom {
    private Mailroom() { }

    public static void main(String[] args) throws Exception  {
        BlockingQueue<String> arrived = new DisruptorBlockingQueue<>(8, SpinPolicy.BLOCKING);
        BlockingQueue<String> unpacked = new DisruptorBlockingQueue<>(8, SpinPolicy.BLOCKING);
        BlockingQueue<String> rejected = new DisruptorBlockingQueue<>(8, SpinPolicy.BLOCKING);
        for (int i = 0; i < 3; i++) {
            new Thread(new Unpacker(arrived, unpacked), "Unpack-" + i).start();
        }
        for (int i = 0; i < 2; i++) {
            new Thread(new QuarantineCheck(unpacked, rejected), "Quarantine-" + i).start();
        }
        new Thread(new RejectionNotifier(rejected), "Notify-0").start();
        int port = Web.answer("upload-%d", 12, new Inbox(arrived)::deposit);
        Noise.listener("jmx-accept");
        Lab.httpLoad(port, "/letter.zip", 8, 50);
        Lab.awaitThreads(11, "DisruptorBlockingQueue.put");
        Lab.pause(500);
        Lab.ready();
    }
}
