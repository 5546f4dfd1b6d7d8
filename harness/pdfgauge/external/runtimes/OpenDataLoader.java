import org.apache.commons.cli.DefaultParser;
import org.opendataloader.pdf.api.OpenDataLoaderPDF;
import org.opendataloader.pdf.api.cli.CLIOptions;

/** What opendataloader-pdf's command does with each file of a batch. It takes the same options. */
public class OpenDataLoader {
    public static void main(String[] arguments) throws Exception {
        var options = new DefaultParser().parse(CLIOptions.defineOptions(), arguments);
        var config = CLIOptions.createConfigFromCommandLine(options);
        Converter.serve(() -> OpenDataLoaderPDF.processFile("document.pdf", config));
    }
}
