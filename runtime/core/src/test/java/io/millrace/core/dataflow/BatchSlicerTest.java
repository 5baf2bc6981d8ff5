package io.millrace.core.dataflow;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBytes;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests how batches are sliced by their size in bytes. */
class BatchSlicerTest {
    private static final Schema SCHEMA = Schema.of(new Field("note", DataType.TEXT));

    private final BatchSlicer slicer = new BatchSlicer(() -> 100);

    private static Batch texts(int... lengths) {
        ColumnBuilder texts = new ColumnBuilder(DataType.TEXT);
        for (int row = 0; row < lengths.length; row++) {
            texts.setText(row, "x".repeat(lengths[row]));
        }
        return new Batch(SCHEMA, List.of(texts.build(lengths.length)), lengths.length);
    }

    @Test
    void aSliceHasTheRowsThatFitAndAtLeastOne() {
        Batch built = texts(42, 42, 1, 500, 1, 1);
        for (Batch batch : List.of(built, built.copy(), BatchBytes.read(BatchBytes.write(built), SCHEMA))) {
            assertThat(List.of(0, 2, 3, 4))
                    .map(start -> slicer.endOfSlice(batch, start))
                    .containsExactly(2, 3, 4, 6);
        }
    }

    @Test
    void aValueCountsEachTimeThatAViewRepeatsIt() {
        assertThat(slicer.endOfSlice(texts(22).select(new int[50], 50), 0)).isEqualTo(3);
    }
}
