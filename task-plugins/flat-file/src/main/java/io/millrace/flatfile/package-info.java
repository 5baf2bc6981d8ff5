/**
 * Flat File Source, Flat File Destination and the layout that they can share, for delimited and fixed-width text.
 *
 * <p>Reading has two steps. {@code LayoutFinder} looks at the head of a file and settles its separator, header and
 * columns. {@code FlatFileReader} then cuts the rest into chunks of whole records, which {@code ChunkParser} turns into
 * batches on all cores. Past {@code Utf8Input}, everything is UTF-8.
 */
@NullMarked
package io.millrace.flatfile;

import org.jspecify.annotations.NullMarked;
