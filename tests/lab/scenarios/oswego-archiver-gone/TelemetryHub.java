package org.example.telemetry;

import EDU.oswego.cs.dl.util.concurrent.BoundedLinkedQueue;
import EDU.oswego.cs.dl.util.concurrent.Channel;
import lab.Lab;
import lab.Lines;
import lab.Noise;
import org.example.telemetry.archive.Archiver;
import org.example.telemetry.ingest.ReadingDecoder;
import org.example.telemetry.process.Calibrator;

/** Calibrates sensor readings and archives them. */
public final class TelemetryHub {
    private TelemetryHub() { }

    public static void main(String[] args) throws Exception  {
        Channel raw = new BoundedLinkedQueue(16);
        Channel calibrated = new BoundedLinkedQueue(16);
        for (int i = 1; i <= 3; i++) {
            new Thread(new Calibrator(raw, calibrated), "calibrate-" + i).start();
        }
        new Thread(new Archiver(calibrated), "archiver").start();
        int port = Lines.serve("DeviceListener-accept", "device-%d", new ReadingDecoder(raw)::decode);
        Noise.typical();
        Lab.silentClients(port, "", 6);
        Lab.lineLoad(port, "21.5", 7, 30);
        Lab.awaitThreads(10, "BoundedLinkedQueue.put");
        Lab.pause(500);
        Lab.ready();
    }
}
