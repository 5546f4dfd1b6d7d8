import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;

/** The Java side of workers/runtime.py. */
interface Converter {
    void convert() throws Exception;

    static void serve(Converter converter) throws Exception {
        var pipe = new FileOutputStream(System.getenv("PDFGAUGE_REPLIES"));
        var replies = new PrintStream(pipe, true, "UTF-8");
        var requests = new BufferedReader(new InputStreamReader(System.in));
        replies.println();
        try {
            while (requests.readLine() != null) {
                try {
                    converter.convert();
                    replies.println();
                } catch (Exception | LinkageError | StackOverflowError error) {
                    replies.println(error.toString().replaceAll("\\s+", " "));
                }
            }
        } finally {
            // After an error such as running out of memory, a library's threads would live on.
            Runtime.getRuntime().halt(1);
        }
    }
}
