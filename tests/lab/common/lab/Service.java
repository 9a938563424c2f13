package lab;

/** A scenario's answer to one request, which is sent as text. */
public interface Service {
    Object answer(String request) throws Exception;

    /** The answer, or else the error. */
    default String reply(String request) {
        try {
            return String.valueOf(answer(request));
        } catch (Exception e) {
            return "error: " + e;
        }
    }
}
