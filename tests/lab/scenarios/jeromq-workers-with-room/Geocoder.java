package org.example.geocode;

import lab.Lab;
import lab.Noise;
import lab.Web;
import org.example.geocode.bus.JobPublisher;
import org.example.geocode.bus.JobSocket;
import org.example.geocode.work.AddressWorker;
import org.example.geocode.work.Gazetteer;
import org.zeromq.ZMQ;

/** Geocodes addresses in the background. */
public final class Geocoder {
    private Geocoder() { }

    public static void main(String[] args) throws Exception  {
        ZMQ.Context zmq = ZMQ.context(1);
        JobPublisher jobs = new JobPublisher(zmq);
        for (int i = 0; i < 10; i++) {
            new Thread(new AddressWorker(new JobSocket(zmq), new Gazetteer()), "geo-worker-" + i).start();
        }
        int port = Web.answer("geo-http-%d", 8, jobs::enqueue);
        Noise.timer("metrics");
        Lab.httpLoad(port, "/harbour-street", 8, 180);
        Lab.pause(3000);
        Lab.ready();
    }
}
