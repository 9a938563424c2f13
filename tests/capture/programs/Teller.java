import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** A JVM for capture's tests. Once the file that it is given exists, its threads are stuck behind a mute peer. */
public final class Teller {
    private static final Lock RATES = new ReentrantLock();
    private static final int THREADS = 10;

    private Teller() {
    }

    private static void fetchRates(int port) {
        RATES.lock();
        try (Socket line = new Socket(InetAddress.getLoopbackAddress(), port)) {
            line.setSoTimeout(1_000_000);
            line.getInputStream().read();
        } catch (java.io.IOException e) {
            throw new IllegalStateException(e);
        } finally {
            RATES.unlock();
        }
    }

    /** Prints the peer's port, "ready", and later "stuck". */
    public static void main(String[] arguments) throws Exception {
        try (ServerSocket peer = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            System.out.println("port " + peer.getLocalPort() + "\nready");
            while (!new File(arguments[0]).exists()) {
                Thread.sleep(20);
            }
            Thread teller = null;
            for (int number = 0; number < THREADS; number++) {
                teller = new Thread(() -> fetchRates(peer.getLocalPort()), "teller-" + number);
                teller.start();
            }
            Thread.sleep(200);
            System.out.println("stuck");
            teller.join();
        }
    }
}
