package io.millrace.flatfile;

/** What stands between the whole part of a number and its fraction. The other mark may group thousands. */
public enum DecimalMark {
    /** Either, where a value can be read only one way. */
    AUTO,
    POINT,
    COMMA
}
