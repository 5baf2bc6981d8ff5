package io.millrace.excel.workbook;

import io.millrace.excel.sheet.CellRange;
import io.millrace.excel.sheet.DateSystem;
import io.millrace.excel.sheet.NamedRange;
import io.millrace.excel.sheet.NumberStyles;
import io.millrace.excel.sheet.WorkbookErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.poi.ss.formula.ptg.Area3DPtg;
import org.apache.poi.ss.formula.ptg.Ref3DPtg;

/**
 * Reads a binary workbook of Excel 2007 or later (.xlsb). It has the same parts as an .xlsx workbook, stored as the
 * records that [MS-XLSB] describes.
 */
final class XlsbWorkbook implements Workbook {
    private static final int SHARED_STRING = 0x13;
    private static final int NAME = 0x27;
    private static final int NUMBER_FORMAT = 0x2C;
    private static final int STYLE = 0x2F;
    private static final int PROPERTIES = 0x99;
    private static final int SHEET = 0x9C;
    private static final int TABLE = 0x157;
    private static final int LINK_TO_OTHER_BOOK = 0x163;
    private static final int LINK_TO_THIS_BOOK = 0x165;
    private static final int LINK_TO_SAME_SHEET = 0x166;
    private static final int SHEET_REFERENCES = 0x16A;
    private static final int BEGIN_CELL_STYLES = 0x269;
    private static final int LINK_TO_ADD_IN = 0x29B;
    private static final int BUILT_IN_NAME_FLAG = 0x20;

    private final WorkbookArchive archive;
    private final String mainPart;
    private final Map<Sheet, String> sheetParts = new LinkedHashMap<>();
    private final List<NamedRange> definedNames = new ArrayList<>();
    private final NumberStyles styles;

    XlsbWorkbook(WorkbookArchive archive, String mainPart) throws IOException {
        this.archive = archive;
        this.mainPart = mainPart;
        Map<String, String> partsById = new HashMap<>();
        archive.relationships(mainPart, "worksheet")
                .forEach(relationship -> partsById.put(relationship.id(), relationship.part()));
        DateSystem dates = DateSystem.FROM_1900;
        List<String> tabs = new ArrayList<>();
        List<Integer> links = new ArrayList<>();
        List<String> referenced = new ArrayList<>();
        try (XlsbRecordReader records = new XlsbRecordReader(archive.openSmall(mainPart))) {
            while (records.next()) {
                ByteBuffer data = records.data();
                switch (records.type()) {
                    case PROPERTIES -> dates = (data.get(0) & 1) == 0 ? DateSystem.FROM_1900 : DateSystem.FROM_1904;
                    case SHEET -> {
                        String part = partsById.get(records.text(8));
                        String name = records.text(data.position());
                        tabs.add(name);
                        if (part != null) {
                            sheetParts.put(new Sheet(name, data.getInt(0) != 0), part);
                        }
                    }
                    case LINK_TO_OTHER_BOOK, LINK_TO_THIS_BOOK, LINK_TO_SAME_SHEET, LINK_TO_ADD_IN ->
                        links.add(records.type());
                    case SHEET_REFERENCES -> {
                        for (int left = data.getInt(); left > 0; left--) {
                            boolean isHere = links.indexOf(LINK_TO_THIS_BOOK) == data.getInt();
                            int first = data.getInt();
                            int last = data.getInt();
                            referenced.add(isHere && first == last ? NamedRange.sheetAt(tabs, first) : "");
                        }
                    }
                    case NAME -> {
                        if ((data.getInt(0) & BUILT_IN_NAME_FLAG) == 0) {
                            definedNames.add(name(records, NamedRange.sheetAt(tabs, data.getInt(5)), referenced));
                        }
                    }
                    default -> {}
                }
            }
        }
        this.styles =
                readStyles(archive, archive.relatedPart(mainPart, "styles").filter(archive::has), dates);
    }

    /** A block of cells is a formula of one token: its kind, its sheet, and then its rows and its columns. */
    private static NamedRange name(XlsbRecordReader records, String scope, List<String> referenced) {
        String name = records.text(9);
        ByteBuffer data = records.data();
        int size = data.getInt();
        // Two bits of the kind say only how a function would take the token.
        int kind = size == 0 || data.get(data.position()) < 0x20 ? 0 : (data.get() & 0x1F) | 0x20;
        boolean isArea = kind == Area3DPtg.sid && size == 15;
        if (!isArea && !(kind == Ref3DPtg.sid && size == 9)) {
            return NamedRange.of(name, scope, "", null);
        }
        String sheet = NamedRange.sheetAt(referenced, Short.toUnsignedInt(data.getShort()));
        int top = data.getInt();
        int bottom = isArea ? data.getInt() : top;
        int left = data.getShort() & (CellRange.MAX_COLUMNS - 1);
        int right = isArea ? data.getShort() & (CellRange.MAX_COLUMNS - 1) : left;
        return NamedRange.of(name, scope, sheet, CellRange.ofIndexes(top, bottom, left, right));
    }

    private static NumberStyles readStyles(WorkbookArchive archive, Optional<String> part, DateSystem dates)
            throws IOException {
        List<Integer> formatIds = new ArrayList<>();
        Map<Integer, String> formats = new HashMap<>();
        if (part.isPresent()) {
            try (XlsbRecordReader records = new XlsbRecordReader(archive.openSmall(part.get()))) {
                while (records.next()) {
                    switch (records.type()) {
                        case NUMBER_FORMAT ->
                            formats.put(Short.toUnsignedInt(records.data().getShort(0)), records.text(2));
                        // The styles before this record are named ones, to which no cell refers.
                        case BEGIN_CELL_STYLES -> formatIds.clear();
                        case STYLE ->
                            formatIds.add(Short.toUnsignedInt(records.data().getShort(2)));
                        default -> {}
                    }
                }
            }
        }
        return new NumberStyles(formatIds, formats, dates);
    }

    @Override
    public List<Sheet> sheets() {
        return List.copyOf(sheetParts.keySet());
    }

    @Override
    public List<NamedRange> names() {
        List<NamedRange> names = new ArrayList<>(definedNames);
        try {
            for (Map.Entry<Sheet, String> sheet : sheetParts.entrySet()) {
                for (WorkbookArchive.Relationship relationship : archive.relationships(sheet.getValue(), "table")) {
                    try (XlsbRecordReader records = new XlsbRecordReader(archive.openSmall(relationship.part()))) {
                        if (records.seek(TABLE)) {
                            names.add(table(records, sheet.getKey().name()));
                        }
                    }
                }
            }
        } catch (IOException | RuntimeException e) {
            throw WorkbookErrors.damaged(archive.file(), e);
        }
        return names;
    }

    /** A table has a name for macros, and after it the one that Excel shows. */
    private static NamedRange table(XlsbRecordReader records, String sheet) {
        ByteBuffer data = records.data();
        String forMacros = records.text(64);
        String shown = records.text(data.position());
        CellRange cells = CellRange.ofIndexes(data.getInt(0), data.getInt(4), data.getInt(8), data.getInt(12));
        return NamedRange.table(shown.isEmpty() ? forMacros : shown, sheet, cells, data.getInt(24), data.getInt(28));
    }

    @Override
    public void verifyChecksums(Sheet sheet) {
        archive.verifySheet(mainPart, Objects.requireNonNull(sheetParts.get(sheet)));
    }

    @Override
    public RowReader rows(Sheet sheet) {
        try {
            Optional<String> part =
                    archive.relatedPart(mainPart, "sharedStrings").filter(archive::has);
            XlsbRecordReader table =
                    new XlsbRecordReader(part.isPresent() ? archive.open(part.get()) : InputStream.nullInputStream());
            SharedStrings strings =
                    new SharedStrings(table.input(), () -> table.seek(SHARED_STRING) ? table.text(1) : null);
            return new XlsbRowReader(archive, Objects.requireNonNull(sheetParts.get(sheet)), strings, styles);
        } catch (IOException | RuntimeException e) {
            throw WorkbookErrors.damaged(archive.file(), e);
        }
    }

    @Override
    public void close() {
        archive.close();
    }
}
