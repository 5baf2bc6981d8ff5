package io.millrace.excel.workbook;

import io.millrace.excel.sheet.CellRange;
import io.millrace.excel.sheet.DamagedWorkbookException;
import io.millrace.excel.sheet.NamedRange;
import io.millrace.excel.sheet.WorkbookErrors;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;

/**
 * Reads an OpenDocument spreadsheet (.ods). One XML part holds all sheets followed by the named ranges, so opening the
 * workbook scans that whole part.
 *
 * <p>The existing libraries for this format are not used, because both hold the whole workbook in memory, and SODS
 * misreads values.
 */
final class OdsWorkbook implements Workbook {
    static final String CONTENT = "content.xml";

    /** A sheet is in the spreadsheet, in the body, in the root. Drawings and links have tables too, further down. */
    private static final int SHEET_DEPTH = 4;

    private static final String CORNER = "\\$?('.*?'|[^.']*)\\.([$A-Z\\d]+)";
    private static final Pattern ADDRESS = Pattern.compile(CORNER + "(?::" + CORNER + ")?");

    private final WorkbookArchive archive;
    private final OdsStyles styles = new OdsStyles();
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<NamedRange> names = new ArrayList<>();

    OdsWorkbook(WorkbookArchive archive) throws IOException, XMLStreamException {
        this.archive = archive;
        if (archive.has("META-INF/manifest.xml")) {
            try (InputStream manifest = archive.open("META-INF/manifest.xml")) {
                if (WorkbookXml.seek(WorkbookXml.reader(manifest), "encryption-data")) {
                    throw WorkbookErrors.passwordProtected(archive.file());
                }
            }
        }
        if (archive.has("styles.xml")) {
            try (InputStream common = archive.openSmall("styles.xml")) {
                styles.read(WorkbookXml.reader(common));
            }
        }
        try (InputStream content = archive.open(CONTENT)) {
            XMLStreamReader2 xml = WorkbookXml.reader(content);
            styles.read(xml);
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                    note(xml);
                }
            }
        }
    }

    private void note(XMLStreamReader2 xml) throws XMLStreamException {
        String name = WorkbookXml.attribute(xml, "name");
        switch (xml.getLocalName()) {
            case "table-row" -> xml.skipElement();
            case "table" -> {
                if (xml.getDepth() == SHEET_DEPTH) {
                    sheets.add(new Sheet(name, styles.hides(WorkbookXml.attribute(xml, "style-name"))));
                }
            }
            case "named-range", "named-expression" -> {
                boolean isLocal = xml.getDepth() > SHEET_DEPTH + 1;
                String scope = isLocal ? sheets.get(sheets.size() - 1).name() : "";
                names.add(at(name, scope, WorkbookXml.attribute(xml, "cell-range-address")));
            }
            case "database-range" -> {
                NamedRange range = at(name, "", WorkbookXml.attribute(xml, "target-range-address"));
                CellRange cells = range.cells();
                // LibreOffice keeps a sheet's filter as a range with such a name.
                if (cells != null && !name.startsWith("__Anonymous_Sheet_DB__")) {
                    int headerRows =
                            WorkbookXml.attribute(xml, "contains-header").equals("false") ? 0 : 1;
                    int totalsRows =
                            WorkbookXml.attribute(xml, "contains-footer").equals("true") ? 1 : 0;
                    names.add(NamedRange.table(name, range.sheet(), cells, headerRows, totalsRows));
                }
            }
            default -> {}
        }
    }

    /** Parses an address such as {@code $'My sheet'.$A$1:.$C$9}. */
    private static NamedRange at(String name, String scope, String address) {
        Matcher corners = ADDRESS.matcher(address);
        if (!corners.matches()) {
            return NamedRange.of(name, scope, "", null);
        }
        String sheet = corners.group(1);
        String lastSheet = corners.group(3);
        if (lastSheet != null && !lastSheet.isEmpty() && !lastSheet.equals(sheet)) {
            return NamedRange.of(name, scope, "", null);
        }
        return NamedRange.between(name, scope, sheet, corners.group(2), corners.group(4));
    }

    @Override
    public List<Sheet> sheets() {
        return List.copyOf(sheets);
    }

    @Override
    public List<NamedRange> names() {
        return List.copyOf(names);
    }

    @Override
    public void verifyChecksums(Sheet sheet) {
        archive.verify(CONTENT);
    }

    @Override
    public RowReader rows(Sheet sheet) {
        try {
            InputStream content = archive.open(CONTENT);
            XMLStreamReader2 xml = WorkbookXml.reader(content);
            while (WorkbookXml.seek(xml, "table")) {
                if (xml.getDepth() == SHEET_DEPTH
                        && WorkbookXml.attribute(xml, "name").equals(sheet.name())) {
                    return new OdsRowReader(archive, content, xml, styles);
                }
                xml.skipElement();
            }
            throw new DamagedWorkbookException("it changed while it was read");
        } catch (IOException | XMLStreamException | RuntimeException e) {
            throw WorkbookErrors.damaged(archive.file(), e);
        }
    }

    @Override
    public void close() {
        archive.close();
    }
}
