package lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.layered.TFramedTransport;

/** Thrift clients that run in the peer process, each on one lasting connection. */
public final class RpcCallers implements Callable<Integer> {
    /** Has the peer start the clients. A server that does not block needs them framed. */
    public static void start(int port, int clients, int pauseMillis, boolean framed) {
        try (Connection control = new Connection(Lab.loopback(Lab.backendPort()))) {
            control.call(port + " " + clients + " " + pauseMillis + " " + framed);
        }
    }

    @Override
    public Integer call() throws IOException {
        ServerSocket control = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        new Thread(() -> obey(control)).start();
        return control.getLocalPort();
    }

    public static void obey(ServerSocket control) {
        try (Connection program = new Connection(control.accept())) {
            String[] words = program.readLine().split(" ");
            int port = Integer.parseInt(words[0]);
            int pauseMillis = Integer.parseInt(words[2]);
            for (int i = 0; i < Integer.parseInt(words[1]); i++) {
                new Thread(() -> callRepeatedly(port, pauseMillis, Boolean.parseBoolean(words[3]))).start();
            }
            program.write("OK\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void callRepeatedly(int port, int pauseMillis, boolean framed) {
        try (TTransport socket = new TSocket("127.0.0.1", port)) {
            socket.open();
            TProtocol wire = new TBinaryProtocol(framed ? new TFramedTransport(socket) : socket);
            for (int id = 0; id < 10_000; id++) {
                Lab.pause(ThreadLocalRandom.current().nextInt(2 * pauseMillis));
                wire.writeMessageBegin(new TMessage("call", TMessageType.CALL, id));
                wire.writeString("key-" + id);
                wire.writeMessageEnd();
                wire.getTransport().flush();
                wire.readMessageBegin();
                wire.readString();
                wire.readMessageEnd();
            }
        } catch (TException e) {
            throw new IllegalStateException(e);
        }
    }
}
