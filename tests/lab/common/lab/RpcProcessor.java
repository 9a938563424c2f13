package lab;

import java.util.function.Function;
import org.apache.thrift.TException;
import org.apache.thrift.TProcessor;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;

/** A Thrift service with one method, from a string to a string. */
public final class RpcProcessor implements TProcessor {
    private final Function<String, String> method;

    public RpcProcessor(Function<String, String> method) {
        this.method = method;
    }

    @Override
    public void process(TProtocol in, TProtocol out) throws TException {
        TMessage call = in.readMessageBegin();
        String argument = in.readString();
        in.readMessageEnd();
        String result = method.apply(argument);
        out.writeMessageBegin(new TMessage(call.name, TMessageType.REPLY, call.seqid));
        out.writeString(result);
        out.writeMessageEnd();
        out.getTransport().flush();
    }
}
