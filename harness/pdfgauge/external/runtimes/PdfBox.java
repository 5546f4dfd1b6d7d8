import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.text.PDFTextStripper;

/** PDFTextStripper as it comes, with a form feed between pages. */
public class PdfBox extends PDFTextStripper {
    private int lastPage = 1;

    PdfBox() throws IOException {}

    public static void main(String[] arguments) throws Exception {
        Converter.serve(() -> {
            try (var document = PDDocument.load(new File("document.pdf"))) {
                Files.write(Path.of("document.txt"), new PdfBox().getText(document).getBytes("UTF-8"));
            }
        });
    }

    @Override
    protected void startPage(PDPage page) throws IOException {
        turnTo(getCurrentPageNo());
    }

    @Override
    protected void endDocument(PDDocument document) throws IOException {
        turnTo(document.getNumberOfPages());
    }

    // The stripper skips a page that has no content, so setPageEnd would lose count.
    private void turnTo(int page) throws IOException {
        for (; lastPage < page; lastPage++) {
            output.write('\f');
        }
    }
}
