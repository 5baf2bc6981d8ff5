package io.millrace.excel.workbook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.excel.sheet.CellRange;
import io.millrace.excel.sheet.DateSystem;
import io.millrace.excel.sheet.NamedRange;
import io.millrace.excel.sheet.NumberStyles;
import io.millrace.excel.sheet.WorkbookErrors;
import io.millrace.toolkit.xml.XmlTree;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;

/** Reads a workbook of Excel 2007 or later (.xlsx), which is a ZIP archive of XML parts. */
public final class XlsxWorkbook implements Workbook {
    public static final String DEFAULT_MAIN_PART = "xl/workbook.xml";

    /**
     * The calculation engine id that libraries such as XlsxWriter write. They save 0 as the result of every formula.
     */
    private static final String LIBRARY_ENGINE = "124519";

    /** One block of cells, as in {@code 'My sheet'!$A$1:$C$9}. */
    private static final Pattern ADDRESS = Pattern.compile("=?('[^:]+'|[^'!:(]+)!([$A-Z\\d]+)(?::([$A-Z\\d]+))?");

    private final WorkbookArchive archive;
    private final String mainPart;
    private final Map<Sheet, String> sheetParts = new LinkedHashMap<>();
    private final DateSystem dates;
    private final NumberStyles styles;
    private final boolean neverCalculated;

    public XlsxWorkbook(WorkbookArchive archive, String mainPart) throws IOException {
        this.archive = archive;
        this.mainPart = mainPart;
        Element main = archive.read(mainPart);
        if (!main.getLocalName().equals("workbook")) {
            throw WorkbookErrors.notAWorkbook(archive.file(), "another kind of Office document", "");
        }
        Map<String, String> partsById = new HashMap<>();
        archive.relationships(mainPart, "worksheet")
                .forEach(relationship -> partsById.put(relationship.id(), relationship.part()));
        for (Element sheet : XmlTree.children(main, "sheets", "sheet")) {
            String part = partsById.get(linkId(sheet));
            if (part != null) {
                boolean hidden = Set.of("hidden", "veryHidden").contains(sheet.getAttribute("state"));
                sheetParts.put(new Sheet(WorkbookXml.unescape(sheet.getAttribute("name")), hidden), part);
            }
        }
        boolean from1904 = XmlTree.children(main, "workbookPr").stream()
                .anyMatch(options -> Set.of("1", "true").contains(options.getAttribute("date1904")));
        this.neverCalculated = XmlTree.children(main, "calcPr").stream()
                .anyMatch(options -> options.getAttribute("calcId").equals(LIBRARY_ENGINE)
                        && options.getAttribute("fullCalcOnLoad").equals("1"));
        this.dates = from1904 ? DateSystem.FROM_1904 : DateSystem.FROM_1900;
        this.styles =
                readStyles(archive, archive.relatedPart(mainPart, "styles").filter(archive::has), dates);
    }

    /** The attribute's namespace differs between the strict format and the usual one. */
    private static String linkId(Element sheet) {
        NamedNodeMap attributes = sheet.getAttributes();
        return IntStream.range(0, attributes.getLength())
                .mapToObj(attributes::item)
                .filter(attribute -> "id".equals(attribute.getLocalName()))
                .map(Node::getNodeValue)
                .findFirst()
                .orElse("");
    }

    private static NumberStyles readStyles(WorkbookArchive archive, Optional<String> part, DateSystem dates)
            throws IOException {
        List<Integer> formatIds = new ArrayList<>();
        Map<Integer, String> formats = new HashMap<>();
        if (part.isPresent()) {
            Element root = archive.read(part.get());
            XmlTree.children(root, "numFmts", "numFmt")
                    .forEach(format -> formats.put(formatId(format), format.getAttribute("formatCode")));
            XmlTree.children(root, "cellXfs", "xf").forEach(style -> formatIds.add(formatId(style)));
        }
        return new NumberStyles(formatIds, formats, dates);
    }

    public static int formatId(Element element) {
        return number(element, "numFmtId", 0);
    }

    private static int number(Element element, String attribute, int otherwise) {
        String value = element.getAttribute(attribute).strip();
        return value.isEmpty() ? otherwise : Integer.parseInt(value);
    }

    public WorkbookArchive archive() {
        return archive;
    }

    public String mainPart() {
        return mainPart;
    }

    public String partOf(Sheet sheet) {
        return Objects.requireNonNull(sheetParts.get(sheet));
    }

    public DateSystem dates() {
        return dates;
    }

    @Override
    public List<Sheet> sheets() {
        return List.copyOf(sheetParts.keySet());
    }

    @Override
    public List<NamedRange> names() {
        List<NamedRange> names = new ArrayList<>();
        try {
            Element main = archive.read(mainPart);
            List<String> tabs = XmlTree.children(main, "sheets", "sheet").stream()
                    .map(sheet -> WorkbookXml.unescape(sheet.getAttribute("name")))
                    .toList();
            XmlTree.children(main, "definedNames", "definedName").stream()
                    .filter(name -> !name.getAttribute("name").startsWith("_xl"))
                    .forEach(name -> names.add(defined(name, tabs)));
            for (Sheet sheet : sheets()) {
                for (WorkbookArchive.Relationship relationship : archive.relationships(partOf(sheet), "table")) {
                    names.add(table(archive.read(relationship.part()), sheet));
                }
            }
        } catch (IOException | RuntimeException e) {
            throw WorkbookErrors.damaged(archive.file(), e);
        }
        return names;
    }

    private static NamedRange defined(Element element, List<String> tabs) {
        String name = WorkbookXml.unescape(element.getAttribute("name"));
        String scope = NamedRange.sheetAt(tabs, number(element, "localSheetId", -1));
        Matcher address =
                ADDRESS.matcher(WorkbookXml.unescape(element.getTextContent()).strip());
        return address.matches()
                ? NamedRange.between(name, scope, address.group(1), address.group(2), address.group(3))
                : NamedRange.of(name, scope, "", null);
    }

    private static NamedRange table(Element table, Sheet sheet) {
        String[] corners = table.getAttribute("ref").split(":", -1);
        return NamedRange.table(
                WorkbookXml.unescape(table.getAttribute("displayName")),
                sheet.name(),
                CellRange.parse(corners[0] + ":" + corners[corners.length - 1]),
                number(table, "headerRowCount", 1),
                number(table, "totalsRowCount", 0));
    }

    @Override
    public void verifyChecksums(Sheet sheet) {
        archive.verifySheet(mainPart, partOf(sheet));
    }

    @Override
    public RowReader rows(Sheet sheet) {
        try {
            Optional<String> strings =
                    archive.relatedPart(mainPart, "sharedStrings").filter(archive::has);
            InputStream table = strings.isPresent()
                    ? archive.open(strings.get())
                    : new ByteArrayInputStream("<sst/>".getBytes(UTF_8));
            XMLStreamReader2 xml = WorkbookXml.reader(table);
            SharedStrings shared =
                    new SharedStrings(table, () -> WorkbookXml.seek(xml, "si") ? WorkbookXml.richText(xml) : null);
            return new XlsxRowReader(archive, partOf(sheet), shared, styles, neverCalculated);
        } catch (IOException | XMLStreamException | RuntimeException e) {
            throw WorkbookErrors.damaged(archive.file(), e);
        }
    }

    @Override
    public void close() {
        archive.close();
    }
}
