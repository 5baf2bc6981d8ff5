package io.millrace.api.flow;

import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** A transformation with its settings and columns settled. */
public final class TransformationPlan {
    /** How a transformation depends on other rows, which decides where and in what order it can run. */
    public enum Shape {
        /** Each result depends on one row alone. Every core has a worker, and a row may be handed over twice. */
        ROW_WISE,
        /** Keeps state between rows. One worker gets every batch, once and in order. */
        ORDERED,
        /** As {@link #ORDERED}, but emits nothing before {@link Worker#finish}. */
        BLOCKING
    }

    private final Shape shape;
    private final List<Output> outputs;
    private final Function<FlowContext, Worker> workers;

    /** Takes a function that makes a new worker on each call, from any thread. */
    public TransformationPlan(Shape shape, List<Output> outputs, Function<FlowContext, Worker> workers) {
        this.shape = shape;
        this.outputs = List.copyOf(outputs);
        this.workers = workers;
    }

    /**
     * Plans the commonest transformation, which adds columns to each row, written a row at a time.
     *
     * @param eachRow reads the input and sets the added columns; called on many threads at once
     */
    public static TransformationPlan addingColumns(Schema input, List<Field> added, Consumer<Row> eachRow) {
        List<Field> fields = new ArrayList<>(input.fields());
        fields.addAll(added);
        Schema output = new Schema(fields);
        Schema additions = new Schema(added);
        return new TransformationPlan(
                Shape.ROW_WISE, List.of(Output.main(output)), context -> new RowWorker(additions, output, eachRow));
    }

    /** Returns how the transformation depends on other rows. */
    public Shape shape() {
        return shape;
    }

    /** Returns the outputs, in the order by which {@link Emitter} numbers them. */
    public List<Output> outputs() {
        return outputs;
    }

    /** Makes a worker. */
    public Worker newWorker(FlowContext context) {
        return workers.apply(context);
    }
}
